import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Recorder } from '../../../src-shared/replay/recorder.ts';
import { type Dialogue, Entry, type EntryKind, type Outputs } from '../../../src-shared/replay/replay.ts';
import { type Ending, succeeded } from '../../judge/index.ts';
import { type BlobSource, decodeText } from '../../platform/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import { getManifest, getTest, type Manifest } from '../packages/manifest.ts';
import { findDifference } from './compare-output.ts';
import { readLeft, subfolder, unpackTest, withWorkFolder } from './files.ts';
import { outputsOf } from './outputs.ts';
import { type CheckSetup, type PassSetup, preparePassSetup, validatorSpec } from './pass-setup.ts';
import { type Decision, type Paths, protocols, scored } from './protocols.ts';
import { expectPlayers, type Task, type TaskType } from './task.ts';

/** How much of a test's input a replay keeps. A package's viewer draws from it. */
const keptInputBytes = { plain: 16 * 1024, viewed: 1024 * 1024 };

/** One start of the submission. A multi-pass problem has several in a run. */
export interface Pass {
  /** Null where the output is still to be checked. */
  decision: Decision | null;
  ending: Ending;
  dialogue: Dialogue | null;
}

/** Runs the submission once, in a folder of its own, and leaves in `paths.output` what there is to check. */
export type PlayPass = (setup: PassSetup, paths: Paths, folder: string, pass: number) => Promise<Pass>;

/** All checkers have to accept. */
export async function checkOutput(setup: CheckSetup, paths: Paths): Promise<Decision> {
  const { checkers, flags, backend, signal } = setup;
  const difference = checkers.length > 0 ? null : findDifference(paths.output, paths.answer, flags);
  let decision: Decision = difference
    ? { verdict: 'WA', message: difference.message, difference }
    : { verdict: 'AC', message: '' };
  const protocol = protocols[setup.terms.protocol];
  for (const checker of checkers) {
    const command = validatorSpec(checker, protocol.checkerArgs(paths, flags), paths, setup);
    const streams = { stdin: paths.output, stdout: protocol.checkerStdout?.(paths) };
    decision = protocol.rule(checker, await backend.command({ ...command, ...streams, signal }), paths);
    if (decision.verdict !== 'AC') break;
  }
  return decision;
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

/** Plays passes up to the one whose output is to be checked, or the one that ends the run. Most often that is one. */
export async function playRelay(playPass: PlayPass, setup: PassSetup, paths: Paths, folder: string): Promise<Pass[]> {
  const passes: Pass[] = [];
  const last = setup.terms.relay?.length ?? 1;
  let { input } = paths;
  for (let pass = 1; pass < last; pass++) {
    const own = subfolder(folder, `relay-${pass}`);
    const output = join(own, 'output');
    passes.push(await playPass(setup, { ...paths, input, output }, own, pass));
    const { verdict = 'AC', score, share } = passes[pass - 1].decision ?? {};
    if (verdict !== 'AC' || (score ?? share) !== undefined) return passes;
    input = output;
  }
  return [...passes, await playPass(setup, { ...paths, input }, folder, last)];
}

async function playPasses(
  playPass: PlayPass,
  setup: PassSetup,
  files: { input: string; answer: string; unanswered?: boolean },
  most: number,
  work: string,
): Promise<{ decision: Decision; passes: Pass[]; outputs?: Outputs; outputPath: string }> {
  // Making a folder and removing it takes as long as a small test, so there are none to spare.
  const feedback = join(work, 'feedback');
  if (setup.interactor || setup.checkers.length > 0) subfolder(work, 'feedback');
  const nextPass = join(feedback, 'nextpass.in');
  const passes: Pass[] = [];
  for (let pass = 1, { input } = files; ; pass++) {
    const folder = pass === 1 ? work : subfolder(work, `pass-${pass}`);
    const paths = { input, answer: files.answer, output: join(folder, 'output'), feedback };
    passes.push(...(await playRelay(playPass, setup, paths, folder)));
    const ruled =
      passes[passes.length - 1].decision ??
      (files.unanswered ? { verdict: 'AC', message: '' } : await checkOutput(setup, paths));
    const next = readLeft(nextPass, maxFileBytes);
    const decision = afterPass(ruled, next !== null, pass, most);
    if (decision) {
      const isShown =
        setup.record && !setup.interactor && passes.length === 1 && (files.unanswered || decision.verdict !== 'AC');
      const outputs = isShown ? outputsOf(paths, decision, !files.unanswered) : undefined;
      return { decision, passes, outputs, outputPath: paths.output };
    }
    rmSync(nextPass);
    writeFileSync((input = join(folder, 'next.in')), next ?? '');
  }
}

function joinPasses(passes: readonly Dialogue[]): Dialogue {
  if (passes.length === 1) return passes[0];
  const recorder = new Recorder();
  passes.forEach(({ count, kinds, text, offsets, ticks }, pass) => {
    recorder.addText(Entry.note, 0, `Pass ${pass + 1}`);
    for (let at = 0; at < count; at++)
      recorder.add(kinds[at] as EntryKind, 0, text, offsets[at], offsets[at + 1], ticks[at]);
  });
  return recorder.dialogue();
}

export function packageForReplay(manifest: Manifest, input: string, blobs: BlobSource): ReturnType<Task['forReplay']> {
  const viewer = manifest.viewer ? decodeText(blobs.get(manifest.viewer)) : undefined;
  const kept = readLeft(input, keptInputBytes[viewer ? 'viewed' : 'plain']) ?? Buffer.alloc(0);
  return {
    problem: { id: manifest.id, title: manifest.title, game: null, rulesVersion: 0, viewer },
    test: { text: decodeText(kept), cut: kept.length < statSync(input).size },
  };
}

/** The task type of the packages that `takes` picks, whose passes are played in this way. */
export function packageType(takes: (manifest: Manifest) => boolean, playPass: PlayPass): TaskType {
  return {
    async prepare(job, bench) {
      const { blobs } = bench;
      const manifest = job.problem.kind === 'package' && getManifest(job.problem.hash, blobs);
      if (!manifest || !takes(manifest)) return null;
      expectPlayers(job);
      const test = getTest(job.test.hash, blobs);
      const setup = await preparePassSetup(manifest, test, job, bench);
      const { unanswered } = test;
      const files = { ...(await unpackTest(test, blobs)), unanswered };
      return {
        agents: 1,
        openable: [manifest.inputFile ?? [], manifest.outputFile ?? [], setup.files.map(({ path }) => path)].flat(),
        // A repeat is there to measure again, and gives a randomised program no second try at the checker.
        ranWell: manifest.interactor ? undefined : ({ players }) => players[0].endings.every(succeeded),
        async play() {
          const { decision, passes, outputs, output } = await withWorkFolder(async (work) => {
            const played = await playPasses(playPass, setup, files, manifest.passes, work);
            const inFile = job.output && !manifest.interactor;
            // A manager's pipes are not recorded.
            const elsewhere = manifest.communication ? null : undefined;
            return { ...played, output: inFile ? readLeft(played.outputPath, maxFileBytes) : elsewhere };
          });
          const score = scored(decision, unanswered ? null : test.worth, manifest);
          const message =
            score.message && manifest.passes > 1 ? `Pass ${passes.length}: ${score.message}` : score.message;
          return {
            players: [
              {
                ...score,
                message,
                ...(unanswered && { cost: null, points: 0, unchecked: true }),
                endings: passes.map(({ ending }) => ending),
              },
            ],
            outputs,
            output,
            dialogue: job.record ? joinPasses(passes.flatMap(({ dialogue }) => dialogue ?? [])) : null,
          };
        },
        forReplay: () => packageForReplay(manifest, files.input, blobs),
      };
    },
  };
}
