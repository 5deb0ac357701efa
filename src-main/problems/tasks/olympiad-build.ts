// How an olympiad's judge builds a submission: under the task's name, and with EVAL defined.
import { describeProgram, languageTable, type ProgramRef } from '../../judge/index.ts';
import { type BlobSource, hashOf, packBundle, unpackBundle } from '../../platform/index.ts';
import type { Manifest } from '../packages/manifest.ts';

const evalFlags: Record<string, string[]> = { c: ['-DEVAL'], cpp: ['-DEVAL'], pascal: ['-dEVAL'] };

/** A grader reaches a Pascal unit or a Python module by its file's name, whatever the team has called it. */
export function asOlympiadBuilds(
  { olympiad }: Pick<Manifest, 'olympiad'>,
  program: ProgramRef,
  blobs: BlobSource,
): [ProgramRef, BlobSource] {
  if (!olympiad) return [program, blobs];
  const files = unpackBundle(blobs.get(program.hash));
  const { language } = describeProgram(files, program);
  const extension = languageTable().find(({ id }) => id === language?.replace('pypy3', 'python3'))?.extensions[0];
  if (!language || !extension) return [program, blobs];
  const built = { ...program, flags: [...(evalFlags[language] ?? []), ...(program.flags ?? [])] };
  if (!olympiad.submittedAs || files.length > 1) return [built, blobs];
  const bundle = packBundle([{ ...files[0], path: olympiad.submittedAs + extension }]);
  const hash = hashOf(bundle);
  return [{ ...built, hash, language }, { get: (wanted) => (wanted === hash ? bundle : blobs.get(wanted)) }];
}
