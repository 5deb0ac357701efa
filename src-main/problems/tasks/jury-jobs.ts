// Jobs whose player is one of the package's own programs: a grader, or an input validator.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { verdictSchema } from '../../../src-shared/run.ts';
import { type CommandResult, type Job, succeeded } from '../../judge/index.ts';
import { unpackBundle, writeBundle } from '../../platform/index.ts';
import { getTest } from '../packages/manifest.ts';
import { decimal } from './compare-output.ts';
import { subfolder, unpackTest, withWorkFolder } from './files.ts';
import { breakdownOf, excerpt, type JuryProgram, prepareJuryProgram } from './jury-programs.ts';
import type { Score, TaskType, Workbench } from './task.ts';

const maxOutputBytes = 8 * 1024 * 1024;
const ruled = (verdict: Score['verdict'], message = '', points = 0): Score => ({
  verdict,
  message,
  points,
  cost: null,
});

type Role = (
  program: JuryProgram,
  job: Job,
  bench: Workbench,
  work: string,
) => Promise<{ score: Score; ending: CommandResult }>;

/** The job's test is the lines that it reads. It prints one such line. */
const grade: Role = async (program, { test }, { blobs, backend }, work) => {
  const stdin = join(work, 'results');
  writeFileSync(stdin, blobs.get(test.hash));
  const ending = await backend.command({ ...program, stdin, maxOutputBytes });
  if (!succeeded(ending)) return { ending, score: ruled('JE', breakdownOf(program, ending)) };
  const [word, points = '', ...more] = ending.stdout.toString().trim().split(/\s+/);
  const verdict = verdictSchema.exclude(['CE', 'JE']).safeParse(word).data;
  if (verdict && decimal.test(points) && Number.isFinite(Number(points)) && more.length === 0)
    return { ending, score: ruled(verdict, '', Number(points)) };
  const printed = `The package’s grader printed "${excerpt(ending.stdout)}", where a line such as "AC 12.5" is needed.`;
  return { ending, score: ruled('JE', printed) };
};

const validateInput: Role = async (program, job, { blobs, backend }, work) => {
  const test = getTest(job.test.hash, blobs);
  const { input: stdin } = await unpackTest(test, blobs);
  const cwd = test.files ? subfolder(work, 'files') : undefined;
  if (test.files && cwd) writeBundle(unpackBundle(blobs.get(test.files)), cwd);
  const place = cwd && { cwd, readable: [...program.readable, cwd] };
  const ending = await backend.command({ ...program, ...place, stdin, maxOutputBytes });
  if (ending.exitCode === 42 && !ending.exceeded) return { ending, score: ruled('AC') };
  const words = ending.stderr.length > 0 ? ending : { ...ending, stderr: ending.stdout };
  return { ending, score: ruled('WA', breakdownOf(program, words, ', where 42 accepts')) };
};

export const juryType: TaskType = {
  async prepare(job, bench) {
    if (!job.role) return null;
    const role = job.role === 'grader' ? grade : validateInput;
    const program = await prepareJuryProgram(job.players[0], bench.blobs, job.limits, bench.backend);
    return {
      agents: 1,
      async play() {
        if (job.role === 'build') return { players: [{ ...ruled('AC'), endings: [] }], dialogue: null };
        const { score, ending } = await withWorkFolder((work) => role(program, job, bench, work));
        return { players: [{ ...score, endings: [ending] }], dialogue: null };
      },
      forReplay() {
        throw new Error('only a submission has a replay');
      },
    };
  },
};
