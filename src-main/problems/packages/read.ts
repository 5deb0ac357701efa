import type { RunResult } from '../../../src-shared/run.ts';
import { describeProgram } from '../../judge/index.ts';
import { type BlobStore, unpackBundle } from '../../platform/index.ts';
import type { Draft } from '../formats/format.ts';
import { readIcpc } from '../formats/icpc/read.ts';
import { readPolygon } from '../formats/polygon/read.ts';
import { lackOfLanguage } from '../formats/programs.ts';
import { Tree } from '../formats/tree.ts';
import type { JobRunner } from '../problem.ts';
import { putJson } from './manifest.ts';
import { type ExampleRunner, patienceMs } from './time-limit.ts';

/** Reads a folder or a zip into the blobs. It runs nothing but the generators of tests that were left out. */
export function readPackage(path: string, blobs: BlobStore, signal?: AbortSignal): Promise<Draft> {
  return Tree.with(path, async (tree) => {
    // A converted package may keep its problem.xml.
    const polygon = tree.has('problem.xml') && !tree.isFolder('data/secret');
    const draft = await (polygon ? readPolygon(tree, blobs, signal) : readIcpc(tree, blobs));
    const { checkers, interactor } = draft.manifest;
    for (const tool of interactor ? [interactor, ...checkers] : checkers) {
      const fault =
        (await lackOfLanguage(tool, blobs)) ?? describeProgram(unpackBundle(blobs.get(tool.hash)), tool).fault;
      if (fault)
        tree.warnings.add(`${tool.name} cannot run on this machine, so every run will be a judge error. ${fault}`);
    }
    return { ...draft, manifest: { ...draft.manifest, warnings: [...tree.warnings] } };
  });
}

/** Plays a package's examples before its time limit is known. */
export function exampleRunner(
  { manifest }: Draft,
  blobs: BlobStore,
  runner: JobRunner,
  outer?: AbortSignal,
): ExampleRunner {
  const problem = { kind: 'package', hash: putJson(manifest, blobs) } as const;
  const limits = { ...manifest.limits, cpuMs: patienceMs };
  const lacks = new Map<object, Promise<string | null>>();
  return async (program, { name, hash }, signal): Promise<RunResult | null> => {
    if (!lacks.has(program)) lacks.set(program, lackOfLanguage(program, blobs));
    if (await lacks.get(program)) return null;
    const job = { problem, program, test: { name, hash }, limits, portable: false, record: false };
    return (await runner.run(job, blobs, outer ? AbortSignal.any([signal, outer]) : signal)).result;
  };
}
