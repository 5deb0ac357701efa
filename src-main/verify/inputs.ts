import type { Verification } from '../../src-shared/contract/packages.ts';
import type { BlobStore } from '../platform/index.ts';
import {
  type Draft,
  evaluate,
  type JobRunner,
  lackOfLanguage,
  type RunOptions,
  storePackage,
} from '../problems/index.ts';

const limits = { cpuMs: 60_000, memoryMb: 2048 };

/** Adds a row to the report for each input validator that can run here. Returns the work that fills them in. */
export async function planInputChecks(
  { manifest, inputValidators = [] }: Draft,
  report: Verification,
  runner: JobRunner,
  options: RunOptions & { blobs: BlobStore },
): Promise<() => Promise<unknown>> {
  const problem = storePackage(manifest, options.blobs);
  const checks: (() => Promise<void>)[] = [];
  for (const { program, tests } of inputValidators) {
    if (await lackOfLanguage(program, options.blobs)) {
      report.unchecked.push(program.name);
      continue;
    }
    const row: Verification['inputValidators'][number] = { path: program.name, checked: 0, fault: '', rejected: [] };
    report.inputValidators.push(row);
    const terms = { ...options, limits, role: 'input-validator' as const };
    for (const { test, args } of tests) {
      checks.push(async () => {
        const { verdict, message } = (await evaluate(runner, problem, { ...program, args }, test, terms)).result;
        if (verdict === 'JE') row.fault = message;
        if (verdict === 'WA') row.rejected.push({ test: test.name, message });
        row.rejected.sort((a, b) => (a.test < b.test ? -1 : 1));
        row.checked++;
      });
    }
  }
  return () => Promise.all(checks.map((check) => check()));
}
