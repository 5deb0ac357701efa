import { posix } from 'node:path';
import { decodeText, utf16Order } from '../../../src-shared/text.ts';
import type { BundleFile } from '../../platform/index.ts';

function decodeSource(data: Uint8Array): string | null {
  if (utf16Order(data)) return decodeText(data);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(data);
  } catch {
    const text = new TextDecoder('windows-1252').decode(data);
    // A script may name its own encoding, or carry an archive after its last line.
    return /^(.*\r?\n)?#.*coding[:=]|\0/.test(text) ? null : text;
  }
}

/** A source as every compiler takes it: UTF-8 without a byte order mark, with LF line ends. */
export function cleanSource(data: Uint8Array): Uint8Array {
  const text = decodeSource(data);
  // Old DOS editors end a file with Ctrl-Z.
  // eslint-disable-next-line no-control-regex
  return text === null ? data : Buffer.from(text.replace(/\r+\n|\r/g, '\n').replace(/\x1a$/, ''));
}

/** The files with their sources, headers and scripts cleaned. Data is left as it is. */
export function withCleanText(files: readonly BundleFile[], sources: readonly BundleFile[]): BundleFile[] {
  return files.map((file) => {
    const isText = sources.includes(file) || /\.(h|hh|hpp|hxx|inc|inl)$/i.test(file.path) || readShebang(file.data);
    return isText ? { ...file, data: cleanSource(file.data) } : file;
  });
}

export interface Shebang {
  /** As written: a path, or after `env` a bare name. */
  interpreter: string;
  name: string;
  args: string[];
}

export function readShebang(data: Uint8Array): Shebang | null {
  // Rust's attributes start with #![.
  const line = /^#!(?!\s*\[)([^\r\n]+)/.exec(decodeText(data.subarray(0, 512)))?.[1];
  const words = line?.trim().split(/\s+/) ?? [];
  if (posix.basename(words[0] ?? '') === 'env') words.splice(0, words[1] === '-S' ? 2 : 1);
  const [interpreter, ...args] = words;
  return interpreter ? { interpreter, name: interpreter.split(/[\\/]/).at(-1) ?? '', args } : null;
}
