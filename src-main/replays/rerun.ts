import { readdirSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { ReplaySource } from '../../src-shared/contract/replays.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { ReplayHeader } from '../../src-shared/replay/replay.ts';
import { verdictNames } from '../../src-shared/run.ts';
import { type ApiContext, contestAt } from '../api/index.ts';
import { findProblem, reopenProblem, runById } from '../contest/index.ts';
import { loadProgram } from '../judge/index.ts';
import { type BlobStore, homeFolder, writeWhole } from '../platform/index.ts';
import { openProblem, type Problem } from '../problems/index.ts';
import { StagedBlobs } from '../store/index.ts';

interface Request {
  source: ReplaySource;
  program: string;
  problem?: string;
}

const keptReplays = 50;

async function problemOf(
  { problem }: ReplayHeader,
  request: Request,
  context: ApiContext,
): Promise<{ problem: Problem; blobs: BlobStore }> {
  const { source } = request;
  if (problem.game === null && source.kind === 'contest') {
    const contest = contestAt(source.file, context);
    const blobs = new StagedBlobs(contest.blobs);
    const stored = findProblem(contest.database, runById(contest, source.run).problem);
    return { problem: reopenProblem(contest.database, stored, blobs).problem, blobs };
  }
  const name = problem.game ?? request.problem;
  if (name === undefined) throw new UserError(`Choose the package of ${problem.title} too: a replay does not hold it.`);
  const blobs = new StagedBlobs();
  // A dialog cannot ask for a file or a folder at once, so a package's folder is chosen by the file that describes it.
  const path = /problem\.(yaml|xml)$/i.test(name) ? dirname(name) : name;
  return { problem: await openProblem(path, blobs, context.executor), blobs };
}

function keep(replay: Uint8Array): string {
  const folder = homeFolder('replays');
  const path = join(folder, `${new Date().toISOString().replace(/[:.]/g, '-')}.replay`);
  writeWhole(path, replay);
  for (const old of readdirSync(folder).sort().slice(0, -keptReplays)) rmSync(join(folder, old), { force: true });
  return path;
}

/** Judges a program on the test of a replay, under the same limits, and returns the path of the new replay. */
export async function runOnTest(
  header: ReplayHeader,
  request: Request,
  context: ApiContext,
  signal?: AbortSignal,
): Promise<string> {
  const { problem, blobs } = await problemOf(header, request, context);
  const test = problem.game
    ? problem.readTest(header.test.name, Buffer.from(header.test.text))
    : problem.tests({ seed: '', size: 'full' }).find(({ hash }) => hash === header.test.hash);
  if (!test)
    throw new UserError(
      `${problem.title} has no test like "${header.test.name}" of this replay. It may have been changed since.`,
    );
  const program = { ...loadProgram(request.program, problem.id, blobs), name: basename(request.program) };
  const job = { problem: problem.ref, program, test, limits: header.limits, portable: false, record: true };
  const { result, replay } = await context.executor.run(job, blobs, signal);
  if (!replay) throw new UserError(`${verdictNames[result.verdict]}: ${result.message}`);
  return keep(replay);
}
