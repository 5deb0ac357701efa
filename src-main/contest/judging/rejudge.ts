import type { Rejudge, RejudgePreview, RejudgeScope } from '../../../src-shared/contract/contest-judging.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { Random, secretSeed } from '../../../src-shared/games/random.ts';
import { Board } from '../../../src-shared/standings/board.ts';
import { phaseAt } from '../../../src-shared/standings/clock.ts';
import type { Row } from '../../../src-shared/standings/table.ts';
import type { TestCase } from '../../problems/index.ts';
import type { Database, ResultRow, SetupChanges, SubmissionRow } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { findProblem, findSubmission, playableProblem, reopenProblem } from '../find.ts';
import { Ledger } from '../ledger.ts';
import { phaseNames } from '../setup/clock.ts';
import { chooseTests, secretSeeds, withoutSeeds } from '../setup/problems.ts';

export function findRejudge(database: Database, id: number): Rejudge {
  const rejudge = store.readRejudges(database).find((other) => other.id === id);
  if (rejudge) return rejudge;
  throw new UserError(`This contest has no rejudge ${id}. "tiltyard contest rejudges FILE" lists them.`);
}

function begin(database: Database, title: string, submissions: SubmissionRow[], setups?: SetupChanges): Rejudge {
  if (submissions.length === 0)
    throw new UserError(`${title}: no submission can be judged again, so nothing was done.`);
  const rejudge = store.insertRejudge(database, title, setups);
  const setupOf = new Map(setups?.map(([problem, setup]) => [problem, setup]));
  for (const { id, problem, judgement } of submissions.toReversed()) {
    const withSamples = judgement !== null && !!store.readJudgement(database, judgement)?.withSamples;
    store.enqueue(database, id, { rejudge, setup: setupOf.get(problem), withSamples });
  }
  store.audit(database, 'rejudge', `Began rejudge ${rejudge}. ${title}: ${counted(submissions.length, 'submission')}.`);
  return findRejudge(database, rejudge);
}

/** Queues new judgements beside those in force. What still waits for its first is left to that. */
export function startRejudge(database: Database, scope: RejudgeScope): Rejudge {
  return database.write(() => {
    const id = scope.submission === undefined ? undefined : findSubmission(database, scope.submission).id;
    const problem = scope.problem === undefined ? undefined : findProblem(database, scope.problem).id;
    const kind = scope.stale ? 'Stale results' : scope.cancelled ? 'Cancelled submissions' : 'All submissions';
    const what = id ? `Submission ${id}` : kind;
    const chosen = store.listSubmissions(database, {
      id,
      problem,
      only: ['judgeable', ...(['stale', 'cancelled'] as const).filter((only) => scope[only])],
    });
    const judged = chosen.filter(({ state }) => state !== 'waiting');
    return begin(database, problem ? `${what} to ${problem}` : what, judged);
  });
}

export function expectEnded(database: Database): void {
  const phase = phaseAt(store.readSettings(database).clock, Date.now());
  if (phase !== 'ended' && phase !== 'open')
    throw new UserError(`The final test comes after the end, and the contest ${phaseNames[phase]}.`);
}

/** Whether a final test has anything to judge. A game of several players has a final of its own. */
export const hasFreshTests = (database: Database): boolean =>
  store
    .readProblems(database)
    .some(
      (stored) =>
        !stored.ladder && ((stored.source ?? 'files') !== 'files' || playableProblem(database, stored)?.seeded),
    );

/** The new tests that outside generators have made, for each problem's id. */
type MadeTests = Map<string, { tests: TestCase[]; blobs: store.StagedBlobs }>;

/** Starts a final test, once outside generators have made as many new tests as their problems have now. */
export async function generateFinalTest(database: Database, seed = secretSeed()): Promise<Rejudge> {
  expectEnded(database);
  const made: MadeTests = new Map();
  for (const stored of store.readProblems(database)) {
    if (stored.ladder || !playableProblem(database, stored)?.seeded) continue;
    const blobs = new store.StagedBlobs(new store.StoredBlobs(database));
    const { problem, setup } = reopenProblem(database, stored, blobs);
    const tests = await problem.seeded?.make(secretSeeds(new Random(seed, 'final', stored.id), setup.tests.length));
    if (tests) made.set(stored.id, { tests: withoutSeeds(tests), blobs });
  }
  return startFinalTest(database, seed, made);
}

/** Rejudges every problem with generated tests on new ones, which no submission can have been fitted to. */
export function startFinalTest(database: Database, seed = secretSeed(), made: MadeTests = new Map()): Rejudge {
  return database.write(() => {
    expectEnded(database);
    const setups = store.readProblems(database).flatMap((stored): SetupChanges => {
      const size = stored.source === 'classroom' || stored.source === 'full' ? stored.source : undefined;
      const ready = made.get(stored.id);
      // Its own final is on fresh fields already.
      if (stored.ladder || (!size && !ready)) return [];
      ready?.blobs.copyTo(new store.StoredBlobs(database));
      const { problem, setup } = reopenProblem(database, stored, new store.StoredBlobs(database));
      const tests = ready?.tests ?? chooseTests(problem, stored.id, seed, { size });
      return [[stored.id, store.storeSetup(database, { ...setup, tests }), stored.setup ?? undefined]];
    });
    if (setups.length === 0) throw new UserError('No problem has generated tests, so there are no fresh ones to make.');
    const all = store.listSubmissions(database, { only: ['judgeable'] });
    const submissions = all.filter(({ problem }) => setups.some(([id]) => id === problem));
    return begin(database, 'Final test on fresh seeds', submissions, setups);
  });
}

function findUndecided(database: Database, id: number): Rejudge {
  const rejudge = findRejudge(database, id);
  if (rejudge.state === 'judging' || rejudge.state === 'ready') return rejudge;
  throw new UserError(`Rejudge ${id} was ${rejudge.state} already.`);
}

/** Why applying it would bring back something that the host has changed since, if it would. */
function outdatedBy(database: Database, id: number): string | null {
  const planned = new Map(store.readProblems(database).map((problem) => [problem.id, problem.setup]));
  const changed = (problem: string): string => `The tests or limits of ${problem} have changed since it began.`;
  const limitsOf = (setup: number): string => JSON.stringify(store.readSetup(database, setup).limits);
  for (const [problem, setup, base] of store.setupChangesOf(database, id)) {
    const present = planned.get(problem);
    if (!present) continue;
    if (present !== (base ?? present) || limitsOf(present) !== limitsOf(setup)) return changed(problem);
    planned.set(problem, setup);
  }
  const found = store
    .rejudged(database, id)
    .find(({ problem, setup }) => setup !== null && setup !== planned.get(problem));
  return found ? changed(found.problem) : null;
}

/** Puts its judgements in force. The earlier ones are kept, and so is the record of what changed. */
export function applyRejudge(database: Database, id: number): void {
  database.write(() => {
    const { state, done, total, title } = findUndecided(database, id);
    if (state === 'judging') throw new UserError(`Rejudge ${id} is at ${done} of ${total}. Let it finish, or drop it.`);
    const outdated = outdatedBy(database, id);
    if (outdated) throw new UserError(`Rejudge ${id} is out of date. ${outdated} Drop it, and start another.`);
    const record = differences(database, new Ledger(database), id);
    const setups = new Map(store.setupChangesOf(database, id).map(([problem, setup]) => [problem, setup]));
    for (const problem of store.readProblems(database)) {
      const setup = setups.get(problem.id);
      if (setup !== undefined) store.writeProblem(database, { ...problem, setup });
    }
    for (const { judgement, submission, inForce } of store.rejudged(database, id)) {
      if (inForce !== null && store.readJudgement(database, inForce)?.state === 'waiting')
        store.cancelWaiting(database, { submission });
      if (inForce !== null) store.demoteReplays(database, inForce);
      store.updateSubmission(database, submission, { judgement });
    }
    store.closeRejudge(database, id, 'applied', record);
    store.audit(database, 'rejudge', `Applied rejudge ${id}: ${title}.`);
  });
}

export function dropRejudge(database: Database, id: number): void {
  database.write(() => {
    const { title } = findUndecided(database, id);
    store.cancelWaiting(database, { rejudge: id });
    for (const { judgement } of store.rejudged(database, id)) store.demoteReplays(database, judgement);
    store.closeRejudge(database, id, 'dropped');
    store.audit(database, 'rejudge', `Dropped rejudge ${id}: ${title}.`);
  });
}

type Change = RejudgePreview['verdicts'][number];

const isChange = ({ before, after }: { before: object; after: object }): boolean =>
  JSON.stringify(before) !== JSON.stringify(after);

/** Points that still hang on tests that were put off are not known to differ. */
const isNewResult = ({ before, after }: Change): boolean =>
  before.verdict !== after.verdict ||
  (before.points !== null && after.points !== null && before.points !== after.points);

/** What applying it now would change: the standings function, called with its results in place of those in force. */
function differences(database: Database, ledger: Ledger, id: number): store.RejudgeRecord {
  const rejudged = new Map(store.readRejudgedResults(database, id).map((row) => [row.id, row]));
  const rows = store.readResults(database);
  const now = ledger.board();
  // A bot plays its games again only once this is applied. Until then, it is shown with those that it has.
  for (const { id, judgement, problem } of rows) {
    const again = rejudged.get(id);
    if (again && ledger.problems.get(problem)?.ladder) rejudged.set(id, { ...again, judgement });
  }
  const then = new Board({
    ...ledger.facts(),
    attempts: rows.map((row) => ledger.attemptOf(rejudged.get(row.id) ?? row)),
  });

  const outcome = (board: Board, row: ResultRow): Change['before'] => {
    const result = ledger.resultOf(row);
    return { verdict: result?.verdict ?? null, points: board.knownPoints(row.problem, result) };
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
  return { verdicts: verdicts.filter(isNewResult), ranks: ranks.filter(isChange) };
}

function latestBotsIn(database: Database, ledger: Ledger, id: number): number {
  const bots = [...ledger.problems.keys()].flatMap((problem) => ledger.board().ladderOf(problem)?.lineUp ?? []);
  const latest = new Set(bots.map(({ submission }) => submission));
  return store.rejudged(database, id).filter(({ submission }) => latest.has(submission)).length;
}

export function previewRejudge(contest: Contest, id: number): RejudgePreview {
  const { database } = contest;
  return contest.read((ledger) => {
    const rejudge = findRejudge(database, id);
    const isOpen = rejudge.state === 'judging' || rejudge.state === 'ready';
    const changes = store.recordOfRejudge(database, id) ?? differences(database, ledger, id);
    const bots = isOpen ? latestBotsIn(database, ledger, id) : 0;
    return { ...rejudge, ...changes, outdated: isOpen ? outdatedBy(database, id) : null, ...(bots > 0 && { bots }) };
  });
}
