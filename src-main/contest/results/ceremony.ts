import type { Ceremony } from '../../../src-shared/contract/site-host.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { isInContest } from '../../../src-shared/standings/board.ts';
import { freezeTime, phaseAt } from '../../../src-shared/standings/clock.ts';
import type { Attempt } from '../../../src-shared/standings/facts.ts';
import { stageText } from '../../../src-shared/standings/leaderboard.ts';
import { isProvisional } from '../../../src-shared/standings/table.ts';
import { isJudged } from '../../../src-shared/standings/rules/rule.ts';
import { replayBytes } from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { bestGame, ladderAttempts } from '../ladder/ceremony.ts';
import { phaseNames } from '../setup/clock.ts';
import { submissionDetail } from '../submissions/submissions.ts';
import { standingsOf, viewOf } from './standings.ts';

/** What the reveal works on. It starts at the freeze even if that has been lifted, and with no freeze at the start. */
export function ceremonyOf(contest: Contest, group?: string): Ceremony {
  return contest.read((ledger) => {
    const { clock } = ledger.settings;
    const phase = phaseAt(clock, Date.now());
    if (phase !== 'ended' && phase !== 'open') {
      throw new UserError(
        `The contest ${phaseNames[phase]}. The ceremony shows every result, so it waits for the end.`,
      );
    }
    // A test's hash would be sent once for each submission. A short name ranks the same.
    const names = new Map<string, string>();
    const nameOf = (hash: string): string => names.get(hash) ?? (names.set(hash, String(names.size)), nameOf(hash));
    const lighter = ({ result, ...attempt }: Attempt): Attempt => ({
      ...attempt,
      result: result && { ...result, tests: result.tests.map(nameOf) },
    });
    const facts = ledger.facts();
    const attempts = facts.attempts.filter((attempt) => isInContest(attempt, facts.lengthMs)).map(lighter);
    const view = { ...viewOf(ledger, { group }), frozenFrom: freezeTime(clock && { ...clock, thawed: false }) ?? 0 };
    const unjudged = attempts.filter((attempt) => !isJudged(attempt));
    const ceremony = {
      facts: { ...facts, attempts },
      view,
      unjudged: unjudged.length,
      cancelled: unjudged.filter(({ cancelled }) => cancelled).length,
      hasReplays: replayBytes(contest.database) > 0,
    };
    if (!ledger.hasLadder) return ceremony;
    const solo = attempts.filter(({ problem }) => !ledger.problems.get(problem)?.ladder);
    return {
      ...ceremony,
      facts: { ...facts, games: [], attempts: [...solo, ...ladderAttempts(ledger, view.frozenFrom)] },
      bestGame: bestGame(contest.database, ledger, view),
      undecided: standingsOf(contest).problems.flatMap(({ title, ladder }) =>
        ladder && isProvisional(ladder) ? `${title} is ${stageText(ladder)}.` : [],
      ),
    };
  });
}

/** Of a team's won runs that count: the nearest to the best cost on its test, and of those the longest to watch. */
export function finestRun(contest: Contest, team: string): number | null {
  const cells = standingsOf(contest, { hidden: true }).rows.find(({ id }) => id === team)?.cells ?? [];
  const runs = cells
    .flatMap(({ submission, ladder }) =>
      submission === null || ladder ? [] : submissionDetail(contest, submission).tests,
    )
    .flatMap(({ run, bestCost }) => {
      if (run?.verdict !== 'AC' || !run.hasReplay) return [];
      const [own, best] = [run.cost || 1, bestCost || 1];
      return [{ id: run.id, nearness: bestCost === null ? 0 : Math.min(own / best, best / own), length: own }];
    });
  return runs.sort((a, b) => b.nearness - a.nearness || b.length - a.length)[0]?.id ?? null;
}
