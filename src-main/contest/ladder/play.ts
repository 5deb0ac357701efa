import { type RunResult, unplayed } from '../../../src-shared/run.ts';
import { fieldOf, meetingOf } from '../../../src-shared/standings/ladder/plans.ts';
import type { Executor } from '../../executor/index.ts';
import { type JobRunner, type Matches, playMatch, type TestCase } from '../../problems/index.ts';
import type { Database, MatchOutcome, MatchRow } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { reopenProblem } from '../find.ts';
import { linesPerAgent } from './check.ts';
import { fieldSeed } from './terms.ts';

type Played = { outcome: MatchOutcome; replay: Uint8Array | null };

export const voidOutcome = ({ bots }: MatchRow, message: string): MatchOutcome => ({
  results: bots.map(() => unplayed('JE', message, true)),
  test: '',
  moves: 0,
  judgedBy: '',
});

/** Every bot here has compiled before, so one that does not is the machine's fault, and must not lose by it. */
function judgesFault(results: RunResult[]): string | undefined {
  const fault = results.find(({ verdict }) => verdict === 'JE' || verdict === 'CE');
  if (fault) return fault.verdict === 'CE' ? `A bot no longer compiles. ${fault.message}` : fault.message;
  return results.some(({ rank }) => rank === undefined) ? 'The game ended without ranks.' : undefined;
}

/** By each submission's first judgement, so that a rejudge plays the same fields and is no second throw of the dice. */
function drawField(database: Database, matches: Matches, match: MatchRow, submissions: number[]): TestCase {
  const { seed } = store.readIdentity(database);
  const drawnBy = (bots: readonly number[]): TestCase =>
    matches.test(fieldSeed(seed, match.problem, match.lengthMs, meetingOf({ ...match, bots })), bots.length);
  const firsts = submissions.map((id) => Math.min(...store.judgementsOf(database, id).map((row) => row.id)));
  const field = drawnBy(firsts);
  const others = store.fieldsOfMeeting(database, match).filter((name) => name !== field.name);
  if (others.length === 0) return field;
  // Version 0.3.0 drew by the judgements in force. A meeting that it began ends on the same field.
  const begun = drawnBy(match.bots);
  return others.includes(begun.name) ? begun : field;
}

/** How to play a match. Null if its problem has been changed or removed since it was planned, or one of its bots. */
export function planMatch(
  database: Database,
  match: MatchRow,
): ((executor: Executor, signal: AbortSignal) => Promise<Played>) | null {
  const stored = store.readProblems(database).find(({ id, setup }) => id === match.problem && setup === match.setup);
  const submissions = match.bots.flatMap((bot) => store.readJudgement(database, bot)?.submission ?? []);
  const programs = submissions.flatMap((id) => store.readProgram(database, id) ?? []);
  if (!stored?.ladder || programs.length < match.bots.length) return null;
  const { problem, setup, blobs } = reopenProblem(database, stored);
  if (!problem.matches) throw new Error(`${stored.id} is not a game of several players here.`);
  const field = fieldOf(stored.ladder, match);
  const test = field === undefined ? drawField(database, problem.matches, match, submissions) : setup.tests[field];
  const record = store.readSettings(database).replayBudgetMb > 0;

  return async (executor, signal) => {
    const runner: JobRunner = { run: (job, source, stop) => executor.run(job, source, stop, true) };
    const options = { blobs, limits: setup.limits, record, signal };
    const { results, replay, judgedBy } = await playMatch(runner, problem, programs, test, options);
    const fault = judgesFault(results);
    if (fault !== undefined) return { outcome: { ...voidOutcome(match, fault), test: test.name, judgedBy }, replay };
    const moves = linesPerAgent(replay).reduce((sum, lines) => sum + lines, 0);
    const kept = results.map((result) => ({ ...result, data: undefined }));
    return { outcome: { results: kept, test: test.name, moves, judgedBy }, replay };
  };
}

/** Of the games that ended in a judge error, tries one for each cause, and queues again those whose cause has gone. */
export async function mendVoidGames(
  database: Database,
  executor: Executor,
  signal: AbortSignal,
  round: number,
): Promise<void> {
  const playsNow = async (id: number): Promise<boolean> => {
    const play = planMatch(database, store.readMatch(database, id) as MatchRow);
    return play !== null && (await play(executor, signal)).outcome.results[0].verdict !== 'JE';
  };
  // A referee's message may name the field, so that each game has a cause of its own.
  const causes = [
    ...Map.groupBy(store.voidMatches(database), ({ message }) => message.replace(/\w*\d\w*/g, '')).values(),
  ];
  for (const games of causes) {
    const mended = await playsNow(games[round % games.length].id).catch(() => false);
    if (signal.aborted) return;
    if (!mended) continue;
    database.write(() => {
      const still = new Set(store.voidMatches(database).map(({ id }) => id));
      store.requeueMatches(
        database,
        games.filter(({ id }) => still.has(id)),
      );
    });
  }
}
