import type { RejudgePreview } from '../../../src-shared/contract/contest-judging.ts';
import { Board } from '../../../src-shared/standings/board.ts';
import type { Row } from '../../../src-shared/standings/table.ts';
import { readRejudgedResults, readResults, type ResultRow } from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { findRejudge } from './rejudge.ts';

type Change = RejudgePreview['verdicts'][number];

const isChange = ({ before, after }: { before: object; after: object }): boolean =>
  JSON.stringify(before) !== JSON.stringify(after);

/** What applying it now would change: the standings function, called with its results in place of those in force. */
export function previewRejudge(contest: Contest, id: number): RejudgePreview {
  const { database } = contest;
  return contest.read((ledger) => {
    const rejudge = findRejudge(database, id);
    const rejudged = new Map(readRejudgedResults(database, id).map((row) => [row.id, row]));
    const rows = readResults(database);
    const now = ledger.board();
    const then = new Board({
      ...ledger.facts(),
      attempts: rows.map((row) => ledger.attemptOf(rejudged.get(row.id) ?? row)),
    });

    const outcome = (board: Board, row: ResultRow): Change['before'] => {
      const result = ledger.resultOf(row);
      return { verdict: result?.verdict ?? null, points: result && board.pointsOf(row.problem, result) };
    };
    const verdicts = rows.flatMap((row): Change[] => {
      const again = rejudged.get(row.id);
      if (!again) return [];
      const about = { submission: row.id, teamName: ledger.teams.get(row.team)?.name ?? '', problem: row.problem };
      return [{ ...about, overridden: row.override !== null, before: outcome(now, row), after: outcome(then, again) }];
    });

    const place = ({ rank, score, penalty }: Row): RejudgePreview['ranks'][number]['before'] => ({
      rank,
      score,
      penalty,
    });
    const earlier = new Map(now.standings({}).rows.map((row) => [row.id, row]));
    const ranks = then.standings().rows.map((row) => ({
      team: row.id,
      teamName: row.team,
      before: place(earlier.get(row.id) ?? row),
      after: place(row),
    }));
    return { ...rejudge, verdicts: verdicts.filter(isChange), ranks: ranks.filter(isChange) };
  });
}
