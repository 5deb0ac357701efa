import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes, formatMs, formatNumber, formatPoints } from '../../src-shared/format.ts';
import { fixedSeed } from '../../src-shared/games/random.ts';
import { type RunResult, type Verdict, verdictNames } from '../../src-shared/run.ts';
import { createExecutor, type Executor } from '../executor/index.ts';
import { isolation, loadProgram } from '../judge/index.ts';
import { MemoryBlobs, withUserPath, writeWhole } from '../platform/index.ts';
import { openProblem, type Problem } from '../problems/index.ts';
import { givenLimits, type LimitOptions } from './options.ts';
import { Exit, formatTable, print, printJson, showProgress, warn } from './output.ts';

export interface JudgeOptions extends LimitOptions {
  test?: string[];
  seed?: string;
  jobs?: number;
  replays?: string;
  portable?: boolean;
  json?: boolean;
}

interface Report {
  problem: string;
  verdict: Verdict;
  points: number;
  isolated: boolean;
  tests: (RunResult & { name: string })[];
}

function prepareFolder(folder: string): void {
  withUserPath(folder, 'write', () => {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

async function judgeAll(
  problem: Problem,
  path: string,
  options: JudgeOptions,
  blobs: MemoryBlobs,
  executor: Executor,
): Promise<Report> {
  const program = loadProgram(path, problem.id, blobs);
  const tests = options.test
    ? problem.readTests(options.test)
    : problem.tests({ seed: options.seed ?? fixedSeed, size: 'full' });
  const { replays, portable = false } = options;
  if (replays !== undefined) prepareFolder(replays);
  const job = {
    problem: problem.ref,
    program,
    limits: { ...problem.limits, ...givenLimits(options) },
    portable,
    record: replays !== undefined,
  };

  let done = 0;
  const runs = await Promise.all(
    tests.map(async (test) => {
      const { result, replay } = await executor.run({ ...job, test }, blobs);
      // A package's tests are named by their path.
      if (replay && replays !== undefined)
        writeWhole(join(replays, `${test.name.replaceAll('/', '-')}.replay`), replay);
      showProgress(`${++done} of ${tests.length} tests judged`);
      return { test, result };
    }),
  ).finally(() => showProgress(''));
  return {
    problem: problem.id,
    ...problem.score(runs),
    isolated: runs.every(({ result }) => result.isolated),
    tests: runs.map(({ test, result }) => ({ name: test.name, ...result })),
  };
}

function printReport({ verdict, points, tests }: Report, costUnit: string): void {
  const rows = tests.map((test) => [
    test.name,
    test.verdict,
    test.cost === null ? '-' : formatNumber(test.cost, 6),
    formatPoints(test.points),
    formatMs(test.cpuMs),
    formatBytes(test.memoryKb * 1024),
  ]);
  print(formatTable(['test', 'verdict', `>${costUnit}`, '>points', '>CPU', '>memory'], rows));
  // One fault, such as a compile error, often stands on every test.
  const faults = Map.groupBy(
    tests.filter((test) => test.verdict !== 'AC'),
    (test) => test.message,
  );
  for (const [message, [first, ...others]] of faults) {
    print(`\n${first.name}${others.length > 0 ? ` and ${others.length} more` : ''}: ${message}`);
  }
  const won = tests.filter((test) => test.verdict === 'AC').length;
  print(`\n${verdictNames[verdict]} (${verdict}): ${won} of ${tests.length} tests won, ${formatPoints(points)} points`);
}

/** `tiltyard judge`. Returns the exit status. */
export async function judge(problemName: string, path: string, options: JudgeOptions): Promise<number> {
  const blobs = new MemoryBlobs();
  const executor = createExecutor({ jobs: options.jobs });
  try {
    const problem = await openProblem(problemName, blobs, executor);
    problem.warnings.forEach(warn);
    const report = await judgeAll(problem, path, options, blobs, executor);
    if (!report.isolated) warn((await isolation(options.portable)).notice);
    if (options.json) printJson(report);
    else printReport(report, problem.measure.unit);
    if (report.tests.some((test) => test.verdict === 'JE')) return Exit.judgeFault;
    return report.verdict === 'AC' ? Exit.done : Exit.wanting;
  } finally {
    await executor.close();
  }
}
