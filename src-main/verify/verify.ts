import type { Verification, Verified } from '../../src-shared/contract/packages.ts';
import type { RunResult } from '../../src-shared/run.ts';
import type { ProgramRef, TestRef } from '../judge/index.ts';
import { type BlobStore, MemoryBlobs, progressDuring } from '../platform/index.ts';
import {
  type Draft,
  evaluate,
  type Example,
  exampleRunner,
  type ExampleRunner,
  gradeGroups,
  type JobRunner,
  lackOfLanguage,
  openDraft,
  type RunOptions,
  storePackage,
  withTimeLimit,
} from '../problems/index.ts';
import { expectedOf, firstBreach, verdictOf } from './expectations.ts';
import { marginOf } from './margin.ts';

type VerifyOptions = Pick<RunOptions, 'portable' | 'signal'>;

function blankReport({ manifest, timing, format, unchecked, examples }: Draft): Verification {
  return {
    problem: manifest.id,
    title: manifest.title,
    format,
    interactive: manifest.interactor !== null,
    limits: timing.stated ? manifest.limits : null,
    timeLimitDerived: !timing.stated,
    isolated: true,
    warnings: manifest.warnings,
    unchecked,
    tests: manifest.tests.map(({ name }) => name),
    submissions: examples.map(({ program, expectations }) => ({
      path: program.name,
      expected: expectedOf(expectations),
      verdict: null,
      ok: null,
      reason: '',
      done: false,
      points: null,
      slowestMs: null,
      stopped: false,
      margin: '',
      runs: manifest.tests.map(() => null),
    })),
  };
}

/** Fills the report in as the runs end. */
async function judgeExamples(
  draft: Draft,
  report: Verification,
  runner: JobRunner,
  options: RunOptions & { blobs: BlobStore },
): Promise<void> {
  const { blobs } = options;
  const rowOf = (program: ProgramRef): Verified =>
    report.submissions[draft.examples.findIndex((example) => example.program === program)];
  const show = (program: ProgramRef, test: TestRef, result: RunResult): void => {
    const { verdict, cpuMs, memoryKb, points, message } = result;
    rowOf(program).runs[report.tests.indexOf(test.name)] = { verdict, cpuMs, memoryKb, points, message };
    report.isolated &&= result.isolated;
  };

  // The runs that derive the time limit need not be made again, if they kept within it.
  const tried = new Map<string, RunResult>();
  const untimed = exampleRunner(draft, runner, options);
  const runExample: ExampleRunner = async (program, test, stop) => {
    const result = await untimed(program, test, stop);
    if (result) tried.set(`${program.name}\n${test.name}`, result);
    if (result) show(program, test, result);
    return result;
  };
  const manifest = await withTimeLimit(draft, runExample, true);
  const { limits, scoring, tests, warnings } = manifest;
  Object.assign(report, { limits, warnings });
  const problem = storePackage(manifest, blobs);

  async function check(example: Example): Promise<Partial<Verified>> {
    const { program, expectations } = example;
    const lack = await lackOfLanguage(program, blobs);
    if (lack) return { reason: lack };
    const play = async (test: TestRef, cpuMs: number): Promise<RunResult> =>
      (await evaluate(runner, problem, program, test, { ...options, limits: { cpuMs } })).result;
    const runs = tests.map(async (test) => {
      const earlier = tried.get(`${program.name}\n${test.name}`);
      const result =
        earlier && Math.max(earlier.cpuMs, earlier.wallMs) <= limits.cpuMs ? earlier : await play(test, limits.cpuMs);
      show(program, test, result);
      return [test.name, result] as const;
    });
    const results = new Map(await Promise.all(runs));
    const played = { results, grades: scoring ? gradeGroups(scoring.root, results) : new Map() };
    const reason = firstBreach(expectations, played);
    const verdict = verdictOf(expectations, played, !reason);
    const margin = verdict === 'CE' ? {} : await marginOf(example, { ...draft, manifest }, results, play);
    return { verdict, ok: !reason, reason: reason ?? '', points: played.grades.get('')?.score ?? null, ...margin };
  }

  await Promise.all(
    draft.examples.map(async (example) => {
      Object.assign(rowOf(example.program), await check(example), { done: true });
    }),
  );
}

/** Judges each of a package's example submissions on every test, against what the package expects of it. */
export async function* verify(
  path: string,
  runner: JobRunner,
  options: VerifyOptions = {},
): AsyncGenerator<Verification> {
  const blobs = new MemoryBlobs();
  const draft = await openDraft(path, blobs, options.signal);
  const report = blankReport(draft);
  yield* progressDuring(judgeExamples(draft, report, runner, { ...options, blobs }), () => report);
}
