import { existsSync } from 'node:fs';
import type { Verification, Verified } from '../../src-shared/contract/packages.ts';
import { UserError } from '../../src-shared/errors.ts';
import { findGame } from '../../src-shared/games/index.ts';
import type { RunResult } from '../../src-shared/run.ts';
import type { ProgramRef, TestRef } from '../judge/index.ts';
import { MemoryBlobs } from '../platform/index.ts';
import {
  type Draft,
  type Example,
  exampleRunner,
  type ExampleRunner,
  gradeGroups,
  type JobRunner,
  lackOfLanguage,
  putJson,
  readPackage,
  withTimeLimit,
} from '../problems/index.ts';
import { expectedOf, firstBreach, verdictOf } from './expectations.ts';
import { marginOf } from './margin.ts';

export interface VerifyOptions {
  portable?: boolean;
  signal?: AbortSignal;
  /** Called with the one report, each time that it has grown. */
  onChange?(report: Verification): void;
}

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
      ...{
        verdict: null,
        ok: null,
        reason: '',
        done: false,
        points: null,
        slowestMs: null,
        stopped: false,
        margin: '',
      },
      runs: manifest.tests.map(() => null),
    })),
  };
}

/** Judges each of a package's example submissions on every test, against what the package expects of it. */
export async function verify(
  path: string,
  runner: JobRunner,
  { portable = false, signal, onChange }: VerifyOptions = {},
): Promise<Verification> {
  if (findGame(path.toLowerCase()) && !existsSync(path))
    throw new UserError(`${path} is a built-in game. Give the path of a problem package.`);
  const blobs = new MemoryBlobs();
  const draft = await readPackage(path, blobs, signal);
  const report = blankReport(draft);
  const rowOf = (program: ProgramRef): Verified =>
    report.submissions[draft.examples.findIndex((example) => example.program === program)];
  const show = (program: ProgramRef, test: TestRef, result: RunResult): void => {
    const { verdict, cpuMs, memoryKb, points, message } = result;
    rowOf(program).runs[report.tests.indexOf(test.name)] = { verdict, cpuMs, memoryKb, points, message };
    report.isolated &&= result.isolated;
    onChange?.(report);
  };
  onChange?.(report);

  // The runs that derive the time limit need not be made again, if they kept within it.
  const tried = new Map<string, RunResult>();
  const untimed = exampleRunner(
    draft,
    blobs,
    { run: (job, ...rest) => runner.run({ ...job, portable }, ...rest) },
    signal,
  );
  const runExample: ExampleRunner = async (program, test, stop) => {
    const result = await untimed(program, test, stop);
    if (result) tried.set(`${program.name}\n${test.name}`, result);
    if (result) show(program, test, result);
    return result;
  };
  const manifest = await withTimeLimit(draft, runExample, true);
  const { limits, scoring, tests, warnings } = manifest;
  Object.assign(report, { limits, warnings });
  const problem = { kind: 'package', hash: putJson(manifest, blobs) } as const;

  async function check(example: Example): Promise<Partial<Verified>> {
    const { program, expectations } = example;
    const lack = await lackOfLanguage(program, blobs);
    if (lack) return { reason: lack };
    const play = async ({ name, hash }: TestRef, cpuMs: number): Promise<RunResult> => {
      const job = { problem, program, test: { name, hash }, limits: { ...limits, cpuMs }, portable, record: false };
      return (await runner.run(job, blobs, signal)).result;
    };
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
      onChange?.(report);
    }),
  );
  return report;
}
