// Problems to which a team hands in the answers themselves, and no program.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes } from '../../../src-shared/format.ts';
import { Recorder } from '../../../src-shared/replay/recorder.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import { cleanSource, describeProgram, Refusal } from '../../judge/index.ts';
import { type BlobSource, type BundleFile, unpackBundle } from '../../platform/index.ts';
import { some } from '../formats/tree.ts';
import { getManifest, getTest, type Manifest } from '../packages/manifest.ts';
import { subfolder, unpackTest, withWorkFolder } from './files.ts';
import { outputsOf } from './outputs.ts';
import { prepareCheckSetup } from './pass-setup.ts';
import { checkOutput, packageForReplay } from './passes.ts';
import { type Decision, scored } from './protocols.ts';
import { expectPlayers, type TaskType } from './task.ts';

/** The words and numbers that tell one test's file from another's: `Output_01.txt` and `1.ans` have the same. */
function partsOf(path: string): string[] {
  const parts = path.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
  return parts.filter((part) => !/^(out|output|ans|answer|txt)s?$/.test(part)).map((part) => part.replace(/^0+\B/, ''));
}

const isInput = (part: string): boolean => /^(in|inputs?)$/.test(part);
const stemOf = (path: string): string =>
  `-${path
    .toLowerCase()
    .replaceAll('/', '-')
    .replace(/\.\w+$/, '')}`;

const endsWith = (whole: string[], end: string[]): boolean =>
  end.length > 0 && `/${whole.join('/')}`.endsWith(`/${end.join('/')}`);

/** What teams are asked to call each test's file, by the test's name. */
export function answerNames({ tests }: Manifest, blobs: BlobSource): Map<string, string> {
  return new Map(
    tests.map(({ name, hash }) => [name, getTest(hash, blobs).handedInAs ?? `${name.replaceAll('/', '-')}.ans`]),
  );
}

/** Which file answers which test, by the test's name. Throws a Refusal where that cannot be told. */
export function matchAnswers(
  manifest: Manifest,
  files: readonly BundleFile[],
  blobs: BlobSource,
): Map<string, BundleFile> {
  const names = answerNames(manifest, blobs);
  const tests = manifest.tests.map((test) => {
    const wanted = names.get(test.name) ?? '';
    return { ...test, wanted, parts: partsOf(wanted) };
  });
  const secret = tests.filter(({ sample }) => !sample);
  const refuse = (message: string): Refusal => new Refusal('CE', escapeControls(message));
  const matched = new Map<string, BundleFile>();
  for (const file of files) {
    const parts = partsOf(file.path);
    const alike = tests.filter(
      (test) => endsWith(test.parts, parts) || (endsWith(parts, test.parts) && !parts.some(isInput)),
    );
    const named = alike.filter(({ wanted }) => stemOf(wanted).endsWith(stemOf(file.path)));
    const closest = named.length > 0 ? named : alike;
    const meant = closest.some(({ sample }) => !sample) ? closest.filter(({ sample }) => !sample) : closest;
    if (meant.length > 1)
      throw refuse(
        `${file.path} could answer several tests. Call it one of ${some(meant.map(({ wanted }) => wanted))}.`,
      );
    const test = meant.at(0) ?? (files.length === 1 && secret.length === 1 ? secret[0] : undefined);
    const rival = test && matched.get(test.name);
    if (rival) throw refuse(`Both ${rival.path} and ${file.path} answer the test ${test.name}. Keep one of them.`);
    if (test) matched.set(test.name, file);
  }
  if (matched.size > 0) return matched;
  const wanted = some((secret.length > 0 ? secret : tests).map((test) => test.wanted));
  throw refuse(`This problem takes a file of output for each test, and no program. Call the files ${wanted}.`);
}

export const answersType: TaskType = {
  async prepare(job, bench) {
    const { blobs } = bench;
    const manifest = job.problem.kind === 'package' && getManifest(job.problem.hash, blobs);
    if (!manifest || !manifest.takesAnswers) return null;
    expectPlayers(job);
    const files = unpackBundle(blobs.get(job.players[0].hash));
    // The authors of such a task in TPS try it with programs that print the answers.
    if (manifest.olympiad && describeProgram(files, job.players[0]).language) return null;
    const test = getTest(job.test.hash, blobs);
    const own = manifest.tests.filter(({ hash }) => hash === job.test.hash);
    const known = own.find(({ name }) => name === job.test.name) ?? own.at(0);
    if (!known) throw new Refusal('CE', 'This problem takes answers to its own tests, and cannot be tried on another.');
    const matched = matchAnswers(manifest, files, blobs);
    const file = matched.get(known.name);
    const setup = await prepareCheckSetup(manifest, test.validatorArgs, job.limits, bench);
    const { input, answer } = await unpackTest(test, blobs);

    const withoutFile = (): Decision => {
      // A sample's answer is public, so no one has to hand it in.
      if (known.sample) return { verdict: 'AC', message: '' };
      const unused = files.filter((each) => ![...matched.values()].includes(each)).map(({ path }) => path);
      const stray = unused.length > 0 ? ` These answer no test: ${escapeControls(some(unused))}.` : '';
      return { verdict: 'WA', message: `There is no file ${answerNames(manifest, blobs).get(known.name)}.${stray}` };
    };

    return {
      agents: 1,
      play: () =>
        withWorkFolder(async (work) => {
          const paths = { input, answer, output: join(work, 'output'), feedback: subfolder(work, 'feedback') };
          writeFileSync(paths.output, file ? cleanSource(file.data) : '');
          const decision: Decision = !file
            ? withoutFile()
            : file.data.length > manifest.outputBytes
              ? {
                  verdict: 'OLE',
                  message: `The file is larger than the limit of ${formatBytes(manifest.outputBytes)}.`,
                }
              : await checkOutput(setup, paths);
          const worth = file || !known.sample ? test.worth : null;
          return {
            players: [{ ...scored(decision, worth, manifest), endings: [] }],
            outputs: job.record && decision.verdict !== 'AC' ? outputsOf(paths, decision, true) : undefined,
            dialogue: job.record ? new Recorder().dialogue() : null,
          };
        }),
      forReplay: () => packageForReplay(manifest, input, blobs),
    };
  },
};
