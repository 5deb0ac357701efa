import { execFileSync } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { LocalPool } from '../../src-main/executor/index.ts';
import * as judge from '../../src-main/judge/index.ts';
import { appRoot, MemoryBlobs, nodeCommand } from '../../src-main/platform/index.ts';
import { evaluate, openProblem } from '../../src-main/problems/index.ts';
import { formatMs } from '../../src-shared/format.ts';
import type { Language } from '../../src-shared/language.ts';
import { precompiled, write } from '../command.ts';
import { type Bench, median, type Suite, timed } from '../report.ts';

const testCount = 40;
const limits = { cpuMs: 2000, memoryMb: 256 };
/** Node reads these certificates at each start, which would flatter the ratios. */
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

const cpp = `#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long long> numbers(2);
  for (auto &number : numbers) cin >> number;
  sort(numbers.begin(), numbers.end());
  cout << numbers[0] + numbers[1] << endl;
}
`;

function languageOf(id: string): Language {
  const language = judge.languageTable().find((each) => each.id === id);
  if (!language) throw new Error(`there is no language ${id}`);
  return language;
}

/** The median time of each piece of work. They take turns, so that drift in the machine hits all alike. */
async function inTurns(rounds: number, ...works: ((round: number) => unknown)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [index, work] of works.entries()) times[index].push(await timed(() => work(round)));
  return times.map(median);
}

const beside = (ours: number, bare: number): string => `${formatMs(ours)} against ${formatMs(bare)}`;

/** The judge's whole build of a new source, and the bare compiler's, once the background has done its work. */
async function compiling(bench: Bench, id: string, name: string, text: string, bare: string[]): Promise<number[]> {
  const [blobs, backend] = [new MemoryBlobs(), await judge.chooseBackend()];
  const build = (round: number): Promise<unknown> =>
    judge.prepareProgram(judge.loadProgram(write(join(bench.scratch, name), `${text}// ${round}`), '', blobs), blobs, {
      limits,
      backend,
    });
  for (const round of [-1, -2]) await build(round);
  await precompiled();
  return inTurns(5, build, () => execFileSync(bare[0], [...bare.slice(1), name], { cwd: bench.scratch }));
}

async function wholeCommand(bench: Bench, problem: string, binary: string): Promise<void> {
  const start =
    (command: string, ...args: string[]) =>
    () =>
      execFileSync(command, args, { env });
  const ours = start('node', join(appRoot, 'bin', 'tiltyard.js'), 'judge', problem, binary);
  const empty = write(join(bench.scratch, 'empty.cjs'), '');
  const first = await timed(ours);
  const [ms, node, electron] = await inTurns(11, ours, start('node', empty), start(process.execPath, empty));
  const detail = `${formatMs(ms)} against ${formatMs(node)} and ${formatMs(electron)}; the first time, ${formatMs(first)}`;
  const what = `judge of a binary on ${testCount} tests, to the bare start of Node and Electron`;
  bench.check(what, ms / (node + electron), { atMost: 3 }, detail);
}

/** From handing a job to a worker that has played the program before, to its result. */
async function furtherTest(bench: Bench, path: string, id: string, name: string): Promise<void> {
  const language = languageOf(id);
  const source = write(join(bench.scratch, name), language.example ?? '');
  const { runtime } = await judge.findToolchain(language);
  const args = id === 'java' ? ['-cp', bench.scratch, 'Sum'] : [source];
  const [blobs, pool] = [new MemoryBlobs(), new LocalPool({ jobs: 1 })];
  try {
    const problem = await openProblem(path, blobs, pool);
    const [program, tests] = [judge.loadProgram(source, problem.id, blobs), problem.tests({ seed: '', size: 'full' })];
    const play = async (index: number): Promise<void> => {
      const { result } = await evaluate(pool, problem, program, tests[index], { blobs });
      if (result.verdict !== 'AC') throw new Error(`${name} got ${result.verdict}: ${result.message}`);
    };
    await play(testCount - 1);
    const start =
      (...before: string[]) =>
      () => {
        const [command, ...rest] = [...before, runtime?.path ?? id, ...args];
        const input = openSync(join(path, 'data', 'secret', '10.in'), 'r');
        execFileSync(command, rest, { env: nodeCommand().env, stdio: [input, 'pipe', 'inherit'] });
        closeSync(input);
      };
    // A judged program has one core, and a JVM starts sooner where its compiler has another.
    const onOneCore = id === 'java' && (await judge.findTool('taskset')) ? [start('taskset', '-c', '0')] : [];
    const [ours, bare, pinned] = await inTurns(testCount - 1, play, start(), ...onOneCore);
    bench.check(
      `a further test in ${language.name}, to its bare start`,
      ours / bare,
      { atMost: 1.15 },
      beside(ours, bare),
    );
    if (pinned)
      bench.note(`the same, to its bare start on one core: ${(ours / pinned).toFixed(2)}; ${beside(ours, pinned)}`);
  } finally {
    await pool.close();
  }
}

const suite: Suite = async (bench) => {
  const problem = join(write(join(bench.scratch, 'sum/problem.yaml'), 'name: Sum\nlimits:\n  time_limit: 2\n'), '..');
  for (let test = 10; test < 10 + testCount; test++) {
    write(join(bench.scratch, `sum/data/secret/${test}.in`), `${test} 4\n`);
    write(join(bench.scratch, `sum/data/secret/${test}.ans`), `${test + 4}\n`);
  }
  const [ours, plain] = await compiling(bench, 'cpp', 'sum.cpp', cpp, [
    'g++',
    ...(languageOf('cpp').flags ?? []),
    '-o',
    'sum.bin',
  ]);
  bench.check('compiling with bits/stdc++.h, to plain g++', ours / plain, { atMost: 0.35 }, beside(ours, plain));
  await wholeCommand(bench, problem, join(bench.scratch, 'sum.bin'));
  await furtherTest(bench, problem, 'python3', 'sum.py');
  await furtherTest(bench, problem, 'javascript', 'sum.js');

  const java = languageOf('java');
  if (!(await judge.findTool('javac'))) return bench.note('Java is not installed.');
  const [shared, bare] = await compiling(bench, 'java', 'Sum.java', java.example ?? '', ['javac']);
  bench.note(`compiling Java, to plain javac: ${(shared / bare).toFixed(2)}; ${beside(shared, bare)}`);
  await furtherTest(bench, problem, 'java', 'Sum.java');
};

export default suite;
