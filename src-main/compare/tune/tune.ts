import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { TuneRequest } from '../../../src-shared/contract/tune.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { fixedSeed } from '../../../src-shared/games/random.ts';
import { limitsWith, objectiveOf } from '../../../src-shared/run.ts';
import { parseDefaults, parseKnobs, type Settings } from '../../../src-shared/tune/knobs.ts';
import type { TuneReport } from '../../../src-shared/tune/report.ts';
import { checkTemplate, launchOf, namesIn } from '../../../src-shared/tune/template.ts';
import { type Tuning, tuning } from '../../../src-shared/tune/tuning.ts';
import type { Executor } from '../../executor/index.ts';
import { takesFlags, toolchainOf } from '../../judge/index.ts';
import { type BlobSource, hashOf, MemoryBlobs, progressDuring, unpackBundle } from '../../platform/index.ts';
import { openProblem, type Problem } from '../../problems/index.ts';
import { Tunings } from '../../store/index.ts';
import { fromAnywhere } from '../kept-request.ts';
import { oppositionOf, shareOfWins } from '../opposition.ts';
import { loadPlayer, withFullPath } from '../players.ts';
import { type ComparedTest, type TestChoice, testSupply } from '../tests.ts';
import { TuningRuns } from './runs.ts';
import { unreadKnobs, warningsOf } from './warnings.ts';

interface Tests {
  /** Infinity where they are generated without end. */
  count: number;
  at(index: number): Promise<ComparedTest>;
  /** Differs wherever the tests do. */
  identity: unknown;
  warnings: string[];
}

async function testsOf(
  problem: Problem,
  request: TuneRequest & TestChoice,
  blobs: BlobSource,
  signal: AbortSignal,
): Promise<Tests> {
  const supply = testSupply(problem, request, blobs, signal);
  const at = (index: number): Promise<ComparedTest> => supply.ready(index).then(() => supply.at(index));
  // The seed also steers the search, so it always changes something.
  const warnings = request.seed === undefined ? supply.warnings : [];
  if (supply.sequential || request.seeds !== undefined) {
    const identity = [request.seeds, request.ranges ?? {}, (await at(0)).ref.hash];
    return { count: supply.sequential ? Infinity : supply.count, at, identity, warnings };
  }
  // A test that stands twice could be in both the search and the confirmation.
  const all = await Promise.all(Array.from({ length: supply.count }, (_, index) => at(index)));
  const distinct = [...new Map(all.map((test) => [test.ref.hash, test])).values()];
  if (distinct.length === 0) throw new UserError(`${problem.title} has no tests to tune on. Give some.`);
  const identity = distinct.map(({ ref }) => ref.hash);
  return { count: distinct.length, at: async (index) => distinct[index], identity, warnings };
}

/** Through JSON, so that it equals one that is read from the store. */
function asKept(request: TuneRequest): TuneRequest {
  const programs = { program: withFullPath(request).program, against: request.against?.map(withFullPath) };
  return JSON.parse(JSON.stringify(fromAnywhere({ ...request, ...programs })));
}

/** These releases had their version in a tuning's key, newest first. */
const versionsInKeys = ['0.3.0', '0.2.0'];

/**
 * Searches for a program's best settings, and confirms them. A request that was made before goes on where it stopped,
 * unless it is `fresh`. Aborting it ends it with a last report, whose stage is not `done`.
 */
export async function* tune(
  request: TuneRequest,
  executor: Executor,
  stop: AbortSignal,
  fresh = false,
): AsyncGenerator<TuneReport> {
  const { budget, metric, portable, seed = fixedSeed } = request;
  const [knobs, defaults] = [parseKnobs(request.knobs), parseDefaults(request.defaults)];
  const over = new AbortController();
  const signal = AbortSignal.any([stop, over.signal]);
  setMaxListeners(0, signal);
  const blobs = new MemoryBlobs();
  const problem = await openProblem(request.problem, blobs, executor, signal, request.objective);
  const opposition = oppositionOf(problem, request, blobs);
  if (opposition?.opponents.length === 0)
    throw new UserError(
      `In ${problem.title}, programs play each other, so a tuning needs fixed opponents. Name some; on the command line, with --against ${problem.solvers.at(-1) ?? 'PROGRAM'}.`,
    );
  const opponents = opposition?.opponents ?? [];
  const player = loadPlayer(request, problem, blobs);
  const template = { args: player.args, flags: player.flags, env: player.env ?? {} };
  checkTemplate(template, knobs, defaults);
  const unread = unreadKnobs(knobs, template, unpackBundle(blobs.get(player.ref.hash)));
  const tests = await testsOf(problem, { ...request, seats: opposition?.seats }, blobs, signal);
  const usual = opposition ? shareOfWins : problem.measure;
  const measure = metric === 'cpu' ? ({ unit: 'CPU time', better: 'lower' } as const) : usual;

  const program = [player.identity, await toolchainOf(player.language)];
  const played = [
    problem.ref,
    tests.identity,
    ...(opposition ? [opposition.seats, opponents.map(({ identity }) => identity)] : []),
  ];
  const asked = [knobs, defaults, budget, seed, measure, limitsWith(problem.limits, request.limits), portable];
  const keyOf = (...version: string[]): string => hashOf(JSON.stringify([[...program, ...version, ...played], asked]));
  const key = keyOf();
  const stored = asKept(request);
  using store = new Tunings();
  for (const version of versionsInKeys) store.rename(keyOf(version), key);
  if (fresh) store.remove(key);
  const kept = store.begin(key, stored);
  const isOutdated =
    kept.size === 0 &&
    store.list().some((other) => other.key !== key && !other.finished && isDeepStrictEqual(other.request, stored));
  const notes = [
    ...problem.warnings,
    ...tests.warnings,
    ...[player, ...opponents].flatMap(({ warnings }) => warnings),
    ...(isOutdated
      ? ['The program or the problem has changed since this tuning was stopped, so it starts afresh.']
      : []),
  ];

  const runs = new TuningRuns({
    request,
    problem,
    executor,
    opposition,
    programOf: (settings) => ({ ...player.ref, ...launchOf(template, settings ?? defaults) }),
    testAt: tests.at,
    kept,
    keep: (run, result) => store.add(key, run, result),
    signal,
  });
  const compiles = takesFlags(player.language) && namesIn(template.flags).length > 0;
  const slots = (): number => store.slots(key, executor.slots);
  const plan = { knobs, better: measure.better, seed, budget, tests: tests.count, slots, compiles };
  const steps = tuning({ ...plan, areShares: measure === shareOfWins }, runs.play);
  let state = (await steps.next()).value as Tuning;

  function report(): TuneReport {
    const { stage, heldBack, candidates, leaders, effects, confirmation } = state;
    const { ratio = null, low = null, high = null, result } = confirmation ?? {};
    const best: Settings | null = leaders.at(0)?.settings ?? null;
    const { resumed, failed } = runs.counts;
    return {
      ...{ best, runs: runs.counts.runs, ratio, low, high, gain: result === 'gain', stage },
      ...{
        problem: problem.id,
        program: request.program,
        metric,
        measure: measure.unit,
        objective: objectiveOf(measure),
      },
      ...{ budget, resumed, failed, candidates, heldBack, isolated: runs.isolated, confirmation },
      tuned: best && launchOf(template, best),
      untuned: launchOf(template, defaults),
      warnings: [...notes, ...warningsOf(state, unread, tests.count, runs)],
      leaders,
      effects,
    };
  }

  async function work(): Promise<void> {
    for await (const next of steps) {
      if (next.stage === 'done' && next.leaders.length === 0) {
        store.remove(key);
        throw new UserError(`No candidate got a score. The first run was ${runs.first.failed ?? runs.first.uncounted}`);
      }
      state = next;
      // Kept runs come back at once, and would leave no turn for anything else.
      await setImmediate(undefined, { signal });
    }
    store.finish(key);
  }

  try {
    yield* progressDuring(work(), report);
  } catch (error) {
    if (!stop.aborted) throw error;
    yield report();
  } finally {
    over.abort();
  }
}

export function keptTunings(): ReturnType<Tunings['list']> {
  using store = new Tunings();
  return store.list();
}

export function removeTuning(key: string): void {
  using store = new Tunings();
  store.remove(key);
}
