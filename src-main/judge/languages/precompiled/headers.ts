// Precompiled headers, for any language whose compiler is GCC's or Clang's for C++.
import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Shortcut, Subject } from './shortcut.ts';
import { findPrecompiled } from './store.ts';

/** By how often each is asked for before it is made. The small one saves too little to make it for a single build. */
const usualHeaders = new Map([
  ['bits/stdc++.h', 1],
  ['iostream', 3],
]);

const forLinker = /^-(l|L|Wl,|static|s$|fuse-ld=)/;
/** Any other flag may bring in the program's own files, or change where a header is found. */
const selfContained =
  /^-(std=[\w+]+|stdlib=[\w+]+|O\w*|g\w*|[DU]\w.*|W[\w=+-]*|w|pipe|pthread|pedantic[\w-]*|m[\w=.,+-]+|f(?!plugin|profile|module|pch|preprocessed)[\w=,+-]+)$/;
/** A macro that the standard library is not meant to look at. */
const ownMacro = /^-D(?!_|NDEBUG\b)/;

const blank = String.raw`\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/`;
const macroLine = String.raw`#[ \t]*(?:define|undef|if|ifdef|ifndef|elif|else|endif)\b[^\n]*\n`;
const opening = (before: string): RegExp => new RegExp(String.raw`^(?:${before})*#[ \t]*include[ \t]*<([^>\n]+)>`);

/**
 * The header that a source includes before anything else. GCC notices by itself when a macro would have changed the
 * header, and reads its text then. Clang does not, and neither is trusted with a pragma.
 */
export function openingHeader(source: Uint8Array, clang: boolean): string | undefined {
  const text = Buffer.from(source.subarray(0, 16_384)).toString('latin1');
  const [before = '', header] = opening(clang ? blank : `${blank}|${macroLine}`).exec(text) ?? [];
  // A line that is joined to the next can move the end of a comment.
  return clang && /(\\|\?\?\/)\s*\n/.test(before) ? undefined : header;
}

/** The flags with which the header has to be compiled. Null if it cannot be compiled apart from the program. */
function headerFlags({ language, flags, ownFlags }: Subject, clang: boolean): string[] | null {
  // So a sweep over -DDEPTH=… shares one header.
  const own = ownFlags.filter((flag) => clang || !ownMacro.test(flag));
  const words = (language.compile ?? [])
    .slice(1)
    .join('\0')
    .replace(/-idirafter\0\.(?=\0|$)|-o\0?\{program\}|\{(sources|entry|siblings)\}/g, '')
    .split('\0')
    .flatMap((word) => (word === '{flags}' ? [...flags, ...own] : word))
    .filter((word) => word && !forLinker.test(word));
  return words.every((word) => selfContained.test(word) && !/\{\w+\}/.test(word)) ? words : null;
}

export function precompiledHeader(subject: Subject): Shortcut | null {
  const { compiler, sources, terms } = subject;
  if (!/(^|-)(g|c|clang)\+\+(-[\d.]+)?(\.exe)?$/.test(basename(compiler.path))) return null;
  const isApples = process.platform === 'darwin' && dirname(compiler.path) === '/usr/bin';
  const clang = isApples || /clang/.test(basename(compiler.path) + basename(realpathSync(compiler.path)));
  const openings = sources.map((source) => openingHeader(source, clang));
  // GCC takes it where a source includes it. Clang lays it before every source.
  const header = [...usualHeaders.keys()].find((name) => openings[clang ? 'every' : 'some']((each) => each === name));
  const flags = headerFlags(subject, clang);
  if (!header || !flags) return null;

  const product = clang ? 'header.pch' : `include/${header}.gch`;
  const make = ['-c', '-x', 'c++-header', '{folder}/source/header.h', '-o', `{folder}/${product}`];
  const recipe = {
    ...terms,
    // GCC reads the second where it cannot use the precompiled one beside it.
    files: { 'source/header.h': `#include <${header}>\n`, [`include/${header}`]: `#include_next <${header}>\n` },
    commands: [[compiler.path, ...flags, '-MD', '-MF', '{folder}/inputs.d', ...make]],
    product,
    inputs: [],
  };
  const found = findPrecompiled(recipe, usualHeaders.get(header));
  if (!found) return null;
  const args = clang ? ['-include-pch', join(found.folder, product)] : ['-isystem', join(found.folder, 'include')];
  return { ...found, args };
}
