/*
 * The search goes in rounds. Each plays a few candidates on the same new tests, drops the hopeless on the way, and
 * teaches a model, which picks the next ones. It depends on nothing but its plan and the outcomes, not even on the order
 * in which they come. So a search that is given the outcomes of an earlier one goes the same way, which is how it resumes.
 */
import { Random } from '../games/random.ts';
import { type Candidate, type Findings, findingsOf, type Round } from './findings.ts';
import { type Knob, type Settings, settingsAt } from './knobs.ts';
import type { Point } from './model.ts';
import { type Outlook, propose, spreadOut } from './propose.ts';
import { type Aim, hopeless, type Outcome, scaleOf } from './round.ts';

/** Plays a candidate on the test of that number. Where tests are few, a run is asked for again, which costs nothing. */
export type Play = (settings: Settings, test: number) => Promise<Outcome>;

export interface SearchPlan extends Aim {
  knobs: readonly Knob[];
  seed: string;
  /** It plays no more runs than this. */
  budget: number;
  /** How many tests it may use, which may be Infinity. */
  tests: number;
  /** How many runs are worth having under way at once. */
  slots: number;
  /** Each candidate has to be compiled, so it is cheaper to play fewer on more tests. */
  compiles: boolean;
}

/** A search in which nothing wins a test ends after this many rounds. */
const roundsWithoutWin = 3;
const [usualWidth, usualRounds] = [10, 16];
/** The model takes a time that grows with the cube of the candidates. */
const mostRounds = 30;

function layoutOf({ budget, tests, slots, compiles }: SearchPlan): { width: number; rounds: number; lanes: number } {
  const each = Math.min(tests, compiles ? 8 : 3);
  const width = Math.max(2, Math.min(usualWidth, Math.round(Math.sqrt(budget / each))));
  const usual = Math.min(budget / (width * each), Math.max(usualRounds, budget / (width * Math.min(tests, 20))));
  const rounds = Math.max(1, Math.min(mostRounds, Math.round(usual)));
  // Rounds overlap, so that no core waits for the slowest run of one. Each learns less from the others for that.
  const lanes = slots <= 2 ? 1 : Math.min(1 + Math.ceil(slots / width), Math.ceil(rounds / 3));
  return { width, rounds, lanes };
}

interface Begun {
  points: Point[];
  /** The most runs that it can take. */
  reserved: number;
  done: Promise<Round & { runs: string[] }>;
}

/** Yields what is known after each round: nothing, until a candidate has won a test. */
export async function* search(plan: SearchPlan, play: Play): AsyncGenerator<Findings | null> {
  const { knobs, budget } = plan;
  const { width, rounds, lanes } = layoutOf(plan);
  const random = new Random(plan.seed, 'tune');
  const [finished, begun, paid] = [[] as Round[], [] as Begun[], new Set<string>()];
  let findings = null as Findings | null;
  let nextTest = 0;

  async function race(points: Point[], tests: number[], known: Findings | null): Begun['done'] {
    const [table, runs] = [points.map((): Outcome[] => []), [] as string[]];
    const run = (row: number, test: number): Promise<Outcome> => {
      runs.push(`${test} ${points[row].join()}`);
      return play(settingsAt(knobs, points[row]), test);
    };
    const earlier = finished.map((round) => round.table);
    let alive = points.map((_, row) => row);
    for (let from = 0; from < tests.length && alive.length > (from > 0 ? 1 : 0);) {
      const to = Math.max(2 * from, Math.ceil(tests.length / 4), Math.ceil(plan.slots / lanes / alive.length));
      const stage = tests.slice(from, (from = to));
      await Promise.all(
        alive.map(async (row) => table[row].push(...(await Promise.all(stage.map((test) => run(row, test)))))),
      );
      const dropped = hopeless(table, scaleOf([...earlier, table], plan), known?.noise ?? null);
      alive = alive.filter((row) => !dropped[row]);
    }
    return { points, tests, table, runs };
  }

  function outlookOf({ model, candidates, noise }: Findings, testsEach: number): Outlook {
    const pointsOf = (some: Candidate[]): Point[] => some.map(({ point }) => point);
    return {
      model,
      leaders: pointsOf(candidates),
      playing: begun.flatMap(({ points }) => points),
      spent: pointsOf(candidates.filter(({ played }) => played >= plan.tests)),
      broken: pointsOf(candidates.filter(({ broken }) => broken)),
      noise: (noise ?? 0) / Math.min(plan.tests, testsEach),
    };
  }

  function begin(): boolean {
    const left = budget - paid.size - begun.reduce((sum, { reserved }) => sum + reserved, 0);
    const number = finished.length + begun.length;
    if (number >= mostRounds || left < 2 || (!findings && finished.length >= roundsWithoutWin)) return false;
    const share = left / Math.max(1, rounds - number);
    const count = Math.max(2, Math.min(width, Math.floor(share)));
    const points = findings
      ? propose(knobs, outlookOf(findings, share / count), count, random)
      : spreadOut(knobs, Math.min(left, Math.max(count, Math.min(2 * count, Math.floor(share / 2)))), random);
    // Every setting has played every test.
    if (findings && points.length < 2) return false;
    const length = Math.min(
      plan.tests,
      Math.floor(left / points.length),
      Math.max(1, Math.round(share / points.length)),
    );
    const tests = Array.from({ length }, () => nextTest++ % plan.tests);
    const done = race(points, tests, findings);
    // A round may be cut off before anyone waits for it.
    done.catch(() => {});
    begun.push({ points, reserved: length * points.length, done });
    return true;
  }

  for (;;) {
    while (begun.length < lanes && begin());
    if (begun.length === 0) return;
    const round = await begun[0].done;
    begun.shift();
    finished.push(round);
    for (const run of round.runs) paid.add(run);
    yield (findings = findingsOf(knobs, finished, plan, findings?.model.shape));
  }
}
