// Which of the files that a package lays over a submission is the jury's driver. The others are libraries.
import { posix } from 'node:path';
import type { Language } from '../../../src-shared/language.ts';
import { type BundleFile, decodeText } from '../../platform/index.ts';

export const stemOf = (path: string): string => posix.parse(path).name;

function imports(file: BundleFile, other: BundleFile): boolean {
  const name = stemOf(other.path);
  const lines =
    decodeText(file.data).match(/^[ \t]*(import|from|use|mod)\b.*|\b(require|include)\w*[ (]+["'].*/gm) ?? [];
  return lines.some((line) => line.split(/[^\p{L}\p{N}_-]+/u).includes(name));
}

/** Both lists are of sources. */
export function findDriver(
  included: readonly BundleFile[],
  own: readonly BundleFile[],
  language: Language,
): BundleFile | undefined {
  const isCalled = (pattern: RegExp, { path }: BundleFile): boolean => pattern.test(stemOf(path));
  const hasMain = (file: BundleFile): boolean => new RegExp(language.mainPattern ?? '(?!)').test(decodeText(file.data));
  const unimported = included.filter(
    (file) => ![...own, ...included].some((other) => other !== file && imports(other, file)),
  );
  return (
    included.find((file) => isCalled(/^__main__$/, file)) ??
    included.find((file) => isCalled(/^main$/i, file)) ??
    unimported.find((file) => isCalled(/^(grader|driver|runner|stub|run|index)$/i, file)) ??
    unimported.find((file) => own.some((other) => imports(file, other))) ??
    // A script needs no main function, but a compiled program has just one.
    (language.run[0] === '{program}' && !own.some(hasMain) ? included.find(hasMain) : undefined)
  );
}
