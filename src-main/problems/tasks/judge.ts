import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RunResult } from '../../../src-shared/run.ts';
import { decodeText } from '../../../src-shared/text.ts';
import { bestOf, type Job, type Judged } from '../../judge/index.ts';
import { type BlobSource, packReplay } from '../../platform/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import { getManifest, getTest, type Manifest } from '../packages/manifest.ts';
import { joinPasses } from './dialogue.ts';
import { readLeft, subfolder, unpackTest, withWorkFolder } from './files.ts';
import { checkOutput, type Pass, type PassSetup, playPass } from './pass.ts';
import { preparePassSetup } from './setting.ts';
import { type Decision, scored } from './worth.ts';

/** How much of a test's input a replay keeps. A package's viewer draws from it. */
const keptInputBytes = { plain: 16 * 1024, viewed: 1024 * 1024 };

interface Run {
  decision: Decision;
  passes: Pass[];
}

/** What a validator's nextpass.in makes of the pass that it has just ruled on. Null if another follows. */
function afterPass(decision: Decision, asksForMore: boolean, pass: number, most: number): Decision | null {
  if (!asksForMore || !['AC', 'WA'].includes(decision.verdict)) return decision;
  if (decision.verdict === 'WA')
    return { verdict: 'JE', message: 'The validator rejected the output, and asked for another pass.' };
  return pass < most
    ? null
    : { verdict: 'JE', message: `The validator asked for pass ${pass + 1}, and the package allows ${most}.` };
}

async function playPasses(
  setup: PassSetup,
  files: { input: string; answer: string },
  most: number,
  work: string,
): Promise<Run> {
  const feedback = subfolder(work, 'feedback');
  const nextPass = join(feedback, 'nextpass.in');
  const passes: Pass[] = [];
  for (let pass = 1, { input } = files; ; pass++) {
    const folder = subfolder(work, `pass-${pass}`);
    const paths = { input, answer: files.answer, output: join(folder, 'output'), feedback };
    const played = await playPass(setup, paths, folder);
    passes.push(played);
    const ruled = played.decision ?? (await checkOutput(setup, paths));
    const next = readLeft(nextPass, maxFileBytes);
    const decision = afterPass(ruled, next !== null, pass, most);
    if (decision) return { decision, passes };
    rmSync(nextPass);
    writeFileSync((input = join(folder, 'next.in')), next ?? '');
  }
}

const largest = ({ passes }: Run, figure: 'cpuMs' | 'wallMs' | 'memoryKb'): number =>
  Math.round(Math.max(...passes.map(({ ending }) => ending[figure])));

/** The latest packages: every run of a submission needs the same one. */
const recent = new Map<string, Manifest>();
const maxRecent = 32;

/** Judges one program on one of a package's tests. Throws a Refusal if something cannot be built. */
export async function judgePackage(job: Job, hash: string, blobs: BlobSource): Promise<Omit<Judged, 'judgedBy'>> {
  const manifest = recent.get(hash) ?? getManifest(hash, blobs);
  if (recent.set(hash, manifest).size > maxRecent) recent.delete([...recent.keys()][0]);
  const test = getTest(job.test.hash, blobs);
  const setup = await preparePassSetup(manifest, test, job, blobs);
  const files = await unpackTest(test, blobs);

  const play = (): Promise<Run> => withWorkFolder((work) => playPasses(setup, files, manifest.passes, work));
  // A batch run repeats by itself near the limit. A dialogue has to start again with a clean feedback folder.
  const cpuOf = (run: Run): number => largest(run, 'cpuMs');
  const passed = (run: Run): boolean => run.decision.verdict === 'AC';
  const run = await (setup.interactor ? bestOf(job.limits, play, cpuOf, passed) : play());
  const { verdict, cost, points, message } = scored(run.decision, test.worth, manifest);
  const result: RunResult = {
    ...{ verdict, cost, points },
    cpuMs: largest(run, 'cpuMs'),
    wallMs: largest(run, 'wallMs'),
    memoryKb: largest(run, 'memoryKb'),
    message: message && manifest.passes > 1 ? `Pass ${run.passes.length}: ${message}` : message,
    isolated: run.passes.every((pass) => pass.isolated),
  };
  if (!job.record) return { result, replay: null };

  const viewer = manifest.viewer ? decodeText(blobs.get(manifest.viewer)) : undefined;
  const kept = readLeft(files.input, keptInputBytes[viewer ? 'viewed' : 'plain']) ?? Buffer.alloc(0);
  const header = {
    problem: { id: manifest.id, title: manifest.title, game: null, rulesVersion: 0, viewer },
    program: job.program.name,
    test: {
      name: job.test.name,
      hash: job.test.hash,
      text: kept.toString(),
      cut: kept.length < statSync(files.input).size,
    },
    agents: 1,
    limits: job.limits,
    result,
  };
  return {
    result,
    replay: packReplay({ header, dialogue: joinPasses(run.passes.flatMap((pass) => pass.dialogue ?? [])) }),
  };
}
