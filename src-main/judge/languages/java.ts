import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { BundleFile } from '../../platform/index.ts';
import { Refusal } from '../job.ts';

// Every quoted form may also end with the text, so that one left open is not searched again and again.
const token =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|[\p{L}\p{N}_$]+|[{}]/gu;

function publicType(source: string): string | null {
  let [depth, isPublic, previous] = [0, false, ''];
  for (const [word] of source.matchAll(token)) {
    if (word === '{' || word === '}') {
      depth += word === '{' ? 1 : -1;
      isPublic = false;
    } else if (depth === 0 && !/^["'/]/.test(word)) {
      if (isPublic && ['class', 'interface', 'enum', 'record'].includes(previous)) return word;
      isPublic ||= word === 'public';
      previous = word;
    }
  }
  return null;
}

/** javac wants a public class in a file of the same name, whatever the file was handed in as. */
export function namedForItsClass(file: BundleFile): BundleFile {
  const name = publicType(Buffer.from(file.data).toString());
  return name && name.length < 100 ? { ...file, path: posix.join(posix.dirname(file.path), `${name}.java`) } : file;
}

/** The sizes of the constant pool's entries, by tag. Text, which is tag 1, carries its own. */
const constantBytes = [0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2];

/** A compiled class's name, if it has a main method. */
function startableClass(data: Buffer): string | null {
  let at = 8;
  const take = (bytes: number): number => data.readUIntBE((at += bytes) - bytes, bytes);
  const skip = (bytes: number): void => void (at += bytes);
  const constants: (string | number)[] = [];
  for (let index = 1, count = take(2); index < count; index++) {
    const tag = take(1);
    const length = tag === 1 ? take(2) : constantBytes[tag];
    constants[index] = tag === 1 ? data.toString('utf8', at, at + length) : data.readUInt16BE(at);
    skip(length);
    if (length === 8 && tag !== 1) index++;
  }
  skip(2);
  const name = String(constants[Number(constants[take(2)])]);
  skip(2);
  skip(2 * take(2));
  const members = (): string[] =>
    Array.from({ length: take(2) }, () => {
      skip(2);
      const signature = `${constants[take(2)]}${constants[take(2)]}`;
      for (let attributes = take(2); attributes > 0; attributes--) {
        skip(2);
        skip(take(4));
      }
      return signature;
    });
  members();
  return members().some((method) => /^main\((\[Ljava\/lang\/String;)?\)V$/.test(method))
    ? name.replaceAll('/', '.')
    : null;
}

/**
 * The class to start among those compiled into a folder: the only one with a main method, or the first `preferred`.
 * One of the `libraries` starts only if nothing else can.
 */
export function findMainClass(folder: string, preferred: string[], libraries: string[] = []): string {
  const startable = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter(
      (entry) =>
        entry.isFile() && entry.name.endsWith('.class') && !entry.parentPath.startsWith(join(folder, 'source')),
    )
    .flatMap((entry) => startableClass(readFileSync(join(entry.parentPath, entry.name))) ?? [])
    .sort();
  const others = startable.filter((found) => !libraries.some((name) => `.${found}`.endsWith(`.${name}`)));
  const classes = others.length > 0 ? others : startable;
  const named = preferred.flatMap((name) => classes.filter((found) => `.${found}`.endsWith(`.${name}`)));
  if (named.length > 0 || classes.length === 1) return named[0] ?? classes[0];
  throw new Refusal(
    'CE',
    classes.length === 0
      ? 'No class has a main method. Add: public static void main(String[] args)'
      : `Several classes have a main method: ${classes.slice(0, 5).join(', ')}. Call the one to start Main.`,
  );
}
