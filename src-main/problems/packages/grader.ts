import { type BlobSource, hashOf } from '../../platform/index.ts';
import type { RunResult } from '../../../src-shared/run.ts';
import { evaluate, type JobRunner, type RunOptions } from '../evaluate.ts';
import type { Problem } from '../problem.ts';
import type { Group, Manifest } from './manifest.ts';
import { faulty, type Grade, gradeGroups, type Grader } from './score.ts';

const limits = { cpuMs: 15_000, memoryMb: 1024 };

/** Runs a package's grader on each group that has it, from the innermost outwards. Returns what it said. */
export async function runGrader(
  problem: Pick<Problem, 'ref' | 'limits'>,
  { scoring }: Manifest,
  results: ReadonlyMap<string, RunResult>,
  runner: JobRunner,
  { blobs, portable, signal }: RunOptions,
  cuts?: ReadonlyMap<string, number>,
): Promise<Grader | undefined> {
  if (!scoring?.grader) return undefined;
  const program = scoring.grader;
  const ask = async (group: Group, lines: string): Promise<Grade> => {
    const hash = hashOf(lines);
    const source: BlobSource = { get: (wanted) => (wanted === hash ? Buffer.from(lines) : blobs.get(wanted)) };
    const options = { blobs: source, limits, portable, signal, role: 'grader' as const };
    const test = { name: group.name, hash };
    const { result } = await evaluate(runner, problem, { ...program, args: group.grader }, test, options);
    const { verdict, points, message } = result;
    if (verdict === 'JE') return faulty(message);
    return { verdict, accepted: verdict === 'AC', score: verdict === 'AC' ? points : 0 };
  };

  const said = new Map<string, Grade>();
  const open = new Map<Group, string>();
  const grader: Grader = (group, lines) => {
    if (!said.has(group.name)) open.set(group, lines);
    return said.get(group.name) ?? faulty('The package’s grader has not been run.');
  };
  // A group that waits for the grader is faulty so far, which keeps those above it from asking too early.
  do {
    await Promise.all([...open].map(async ([group, lines]) => said.set(group.name, await ask(group, lines))));
    open.clear();
    gradeGroups(scoring.root, results, grader, cuts);
  } while (open.size > 0);
  return grader;
}
