import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createExecutor } from '../../src-main/executor/create-executor.ts';
import type { Executor } from '../../src-main/executor/executor.ts';
import { loadProgram } from '../../src-main/judge/languages/program.ts';
import { MemoryBlobs } from '../../src-main/platform/blobs.ts';
import { evaluate } from '../../src-main/problems/evaluate.ts';
import { gameProblem, storeTest } from '../../src-main/problems/game-problem.ts';
import { replayLink } from '../../src-renderer/player/links.ts';
import { counted, formatBytes, formatMs, formatNumber } from '../../src-shared/format.ts';
import type { Game, Parameters } from '../../src-shared/games/game.ts';
import { mazeGame } from '../../src-shared/games/maze/index.ts';
import { Random } from '../../src-shared/games/random.ts';
import { trianglesGame } from '../../src-shared/games/triangles/index.ts';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import { indexSteps } from '../../src-shared/replay/steps.ts';
import { type Bench, median, type Suite } from '../report.ts';
import { type BenchWindow, inWindow, memoryOf } from '../window.ts';

interface Subject {
  game: Game;
  parameters: Parameters;
  /** The argument of its program in bench/replay, and the steps that this must make at least. */
  length: number;
  steps: number;
}

const subjects: Subject[] = [
  { game: trianglesGame, parameters: { density: 0.5 }, length: 161_700, steps: 161_700 },
  { game: mazeGame, parameters: { n: 501, k: 50 }, length: 21_000, steps: 1_000_000 },
];

interface Recorded {
  route: string;
  judgeMs: number;
  bytes: Uint8Array;
}

const fileOf = (name: string): string => join(import.meta.dirname, '..', 'replay', name);

async function record(
  bench: Bench,
  executor: Executor,
  { game, parameters }: Subject,
  length: number,
): Promise<Recorded> {
  const blobs = new MemoryBlobs();
  const test = storeTest(game, { name: 'bench', test: game.generate(new Random('replay'), parameters) }, blobs);
  const program = { ...loadProgram(fileOf(`${game.id}.c`), game.id, blobs), args: [String(length)] };

  const start = performance.now();
  const { result, replay } = await evaluate(executor, gameProblem(game, blobs), program, test, { blobs, record: true });
  const judgeMs = performance.now() - start;
  if (!replay) throw new Error(`${game.id} left no replay: ${result.message}`);
  const path = join(bench.scratch, `${game.id}-${length}.replay`);
  writeFileSync(path, replay);
  return { route: replayLink({ kind: 'file', path }), judgeMs, bytes: replay };
}

function checkFile(bench: Bench, { game, steps: least }: Subject, { bytes }: Recorded): void {
  const { dialogue } = decodeReplay(bytes);
  const steps = indexSteps(dialogue).last;
  if (steps < least) throw new Error(`the run of ${game.id} ended after ${steps} steps`);
  const plain = dialogue.text.length + dialogue.count;
  const detail = `${formatBytes(bytes.length)} against ${formatBytes(plain)}, in ${counted(steps, 'step')}`;
  bench.check(`${game.id}: file / plain dialogue`, bytes.length / plain, { atMost: 0.25 }, detail);
}

async function checkWindow(
  bench: Bench,
  window: BenchWindow,
  name: string,
  long: Recorded,
  short: Recorded,
): Promise<void> {
  await window.page.evaluate(readFileSync(fileOf('probe.js'), 'utf8'));
  const probe = <Result = number>(method: string, ...args: unknown[]): Promise<Result> =>
    window.page.evaluate(`probe.${method}(...${JSON.stringify(args)})`);
  const random = new Random('seeks');
  const seekMs = async (): Promise<number> =>
    median(
      await probe<number[]>(
        'seeks',
        Array.from({ length: 100 }, () => random.fraction()),
      ),
    );
  const emptyRate = await probe('frameRate', 2000);

  // The first replay that this window opens, so nothing of the player is loaded or compiled yet.
  const openMs = await probe('open', long.route);
  bench.check(
    `${name}: opening / judging`,
    openMs / long.judgeMs,
    { atMost: 1 },
    `${formatMs(openMs)} against ${formatMs(long.judgeMs)}`,
  );
  const memory = [await memoryOf(window)];

  for (const [speed, from] of [
    ['1×', 0.5],
    ['All in', 0.3],
  ] as const) {
    const rate = await probe('play', speed, from, 4000);
    const what = `${name}: frame rate at ${speed === '1×' ? speed : 'top speed'} / an idle page's`;
    bench.check(
      what,
      rate / emptyRate,
      { atLeast: 0.9 },
      `${formatNumber(rate, 1)} against ${formatNumber(emptyRate, 1)} a second`,
    );
    memory.push(await memoryOf(window));
  }

  const longMs = await seekMs();
  memory.push(await memoryOf(window));
  await probe('open', short.route);
  const shortMs = await seekMs();
  bench.check(
    `${name}: a seek / one in a tenth of the run`,
    longMs / shortMs,
    { atMost: 2 },
    `${formatMs(longMs)} against ${formatMs(shortMs)}`,
  );

  const [pagePeak, whole] = (['pagePeak', 'whole'] as const).map((key) =>
    Math.max(...memory.map((sample) => sample[key] ?? 0)),
  );
  bench.check(`${name}: peak memory of the page, in MB`, pagePeak, { atMost: 500 });
  if (whole > 0) bench.check(`${name}: memory allocated by the whole app, in MB`, whole, { atMost: 500 });
}

const suite: Suite = async (bench) => {
  const byGame = Object.groupBy(subjects, ({ game }) => game.id);
  for (const subject of bench.chosen('game', byGame).flatMap(([, own = []]) => own)) {
    const executor = createExecutor({ jobs: 1 });
    // The short run goes first, and pays for compiling the program and for starting the worker.
    const short = await record(bench, executor, subject, subject.length / 10);
    const long = await record(bench, executor, subject, subject.length);
    await executor.close();
    checkFile(bench, subject, long);
    await inWindow((window) => checkWindow(bench, window, subject.game.id, long, short));
  }
};
export default suite;
