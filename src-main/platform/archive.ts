import { isAscii } from 'node:buffer';
import { createReadStream, statSync } from 'node:fs';
import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import yauzl from 'yauzl';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { formatBytes, formatNumber } from '../../src-shared/format.ts';
import { isGarbled } from '../../src-shared/text.ts';
import { withUserPath } from './files.ts';
import { type Encoding, encodingOf } from './text.ts';

export interface ArchiveEntry {
  /** Relative, with forward slashes. It never leads out of the archive. */
  path: string;
  /** `read` never gives more from a zip, so check this first where one file has a limit of its own. */
  size: number;
  modifiedMs: number;
  /** A symbolic link. It is never followed: its content is the path that it names. */
  link: boolean;
  /** Its path is in `guessedEncoding`, so its letters outside ASCII may be wrong. */
  guessed: boolean;
  /** Throws a UserError if it cannot be read, or is damaged. */
  read(): Promise<Buffer>;
  /** The same, a little at a time, for an entry that is no link. */
  parts(): AsyncIterable<Buffer>;
}

/** The files of a zip or a folder. Nothing is unpacked to the disk, and nothing is read until it is asked for. */
export interface Archive {
  /** In name order. */
  entries: ArchiveEntry[];
  /** What cannot be used, with the reason as a sentence. The caller must tell the user. */
  refused: { path: string; reason: string }[];
  /** What the names were read as, where a zip does not say and the user has not. */
  guessedEncoding: string | null;
  close(): void;
}

export interface ArchiveOptions {
  maxEntries?: number;
  /** For all of a zip's files together, unpacked. */
  maxBytes?: number;
  /** Files and folders with such a name are left out in silence. */
  ignore?: (name: string) => boolean;
  /** Of those names in a zip that do not state theirs. */
  encoding?: string;
}

type Options = typeof usual & ArchiveOptions;

const usual: Required<Omit<ArchiveOptions, 'encoding'>> = {
  maxEntries: 100_000,
  maxBytes: 2 * 1024 ** 3,
  ignore: () => false,
};
const byPath = (a: { path: string }, b: { path: string }): number => (a.path < b.path ? -1 : Number(a.path > b.path));
const sorted = (archive: Archive): Archive => ({
  ...archive,
  entries: archive.entries.sort(byPath),
  refused: archive.refused.sort(byPath),
});

function tooMany(name: string, maxEntries: number): UserError {
  return new UserError(`${name} holds more than ${formatNumber(maxEntries)} files and folders. Choose a part of it.`);
}

const maxDepth = 64;

function checkDepth(name: string, parts: readonly string[]): void {
  if (parts.length <= maxDepth + 1) return;
  const start = parts.slice(0, 3).join('/').slice(0, 80);
  throw new UserError(`${name} has folders more than ${maxDepth} deep, under ${start}. Leave those out.`);
}

const utf8Flag = 0x800;

/** The name that a zip states to be UTF-8, by its flag or in a field of its own, or that is ASCII. Else null. */
function statedName({ generalPurposeBitFlag: flags, fileNameRaw: raw, extraFields }: yauzl.Entry): string | null {
  const name = yauzl.getFileNameLowLevel(flags, raw, extraFields, false);
  const fromField = name !== yauzl.getFileNameLowLevel(flags, raw, [], false);
  return flags & utf8Flag || fromField || isAscii(raw) ? name : null;
}

/** One program wrote them all, so the names that state no encoding are read together. */
async function encodingOfNames(
  entries: yauzl.Entry[],
  label: string,
  chosen: string | undefined,
): Promise<Encoding | null> {
  const unstated = entries.filter((entry) => statedName(entry) === null);
  if (unstated.length === 0 && chosen === undefined) return null;
  const names = Buffer.concat(unstated.flatMap(({ fileNameRaw }) => [fileNameRaw, Buffer.from('\n')]));
  const encoding = await encodingOf(names, chosen, 'zipNames');
  if (chosen !== undefined && isGarbled(encoding.decode(names))) {
    throw new UserError(`The names in ${label} are not in ${chosen}. Choose another encoding.`);
  }
  return encoding;
}

function faultOf(entry: yauzl.Entry, name: string): string | null {
  if (/^(\/|[a-z]:)|\0/i.test(name) || name.split('/').includes('..')) return 'Its path leads out of the archive.';
  if (entry.isEncrypted()) return 'It is encrypted. Pack it again without a password.';
  return [0, 8].includes(entry.compressionMethod)
    ? null
    : 'It is packed in an unusual way. Pack it again with Deflate.';
}

async function* entryParts(zip: yauzl.ZipFile, entry: yauzl.Entry, label: string): AsyncGenerator<Buffer> {
  try {
    let checksum = 0;
    // The reader stops at the size that the entry declares.
    for await (const part of await zip.openReadStreamPromise(entry)) {
      checksum = crc32(part, checksum);
      yield part;
    }
    if (checksum !== entry.crc32) throw new Error('its checksum is wrong');
  } catch (error) {
    throw new UserError(`${label} is damaged (${messageOf(error)}). Copy or pack it again.`);
  }
}

async function listZip(zip: yauzl.ZipFile, label: string, options: Options): Promise<Archive> {
  if (zip.entryCount > options.maxEntries) throw tooMany(label, options.maxEntries);
  const entries: yauzl.Entry[] = [];
  let bytes = 0;
  for await (const entry of zip.eachEntry()) {
    if ((bytes += entry.uncompressedSize) > options.maxBytes) {
      throw new UserError(`${label} unpacks to more than ${formatBytes(options.maxBytes)}, which is the limit.`);
    }
    entries.push(entry);
  }
  const encoding = await encodingOfNames(entries, label, options.encoding);
  const guessedEncoding = encoding?.guessed ? encoding.name : null;
  const archive: Archive = { entries: [], refused: [], guessedEncoding, close: () => zip.close() };
  const seen = new Set<string>();
  for (const entry of entries) {
    const stated = statedName(entry);
    const name = stated ?? encoding?.decode(entry.fileNameRaw).replaceAll('\\', '/') ?? '';
    const parts = name.split('/').filter((part) => part !== '' && part !== '.');
    const path = parts.join('/');
    const reason =
      faultOf(entry, name) ?? (seen.has(path) ? 'The archive holds it twice, and the first is used.' : null);
    if (name.endsWith('/') || path === '' || (!reason && parts.some(options.ignore))) continue;
    if (reason) {
      archive.refused.push({ path: name, reason });
      continue;
    }
    checkDepth(label, parts);
    seen.add(path);
    archive.entries.push({
      path,
      size: entry.uncompressedSize,
      modifiedMs: entry.getLastModDate().getTime(),
      link: entry.externalFileAttributes >>> 28 === 0o12,
      guessed: stated === null && guessedEncoding !== null,
      read: () => buffer(entryParts(zip, entry, `${path} in ${label}`)),
      parts: () => entryParts(zip, entry, `${path} in ${label}`),
    });
  }
  return sorted(archive);
}

/** A zip on the disk, or one in memory with what to call it in messages. */
export async function openZip(
  source: string | { name: string; data: Buffer },
  options?: ArchiveOptions,
): Promise<Archive> {
  const label = typeof source === 'string' ? source : source.name;
  const settings = { autoClose: false, decodeStrings: false };
  let zip: yauzl.ZipFile | undefined;
  try {
    zip = await (typeof source === 'string'
      ? yauzl.openPromise(source, settings)
      : yauzl.fromBufferPromise(source.data, settings));
    return await listZip(zip, label, { ...usual, ...options });
  } catch (error) {
    zip?.close();
    if (error instanceof UserError) throw error;
    if ((error as NodeJS.ErrnoException).syscall) refuseRead(label, error);
    throw new UserError(
      `${label} is not a zip, or is damaged or cut off. Copy it again, or unpack it and give the folder.`,
    );
  }
}

function refuseRead(path: string, error: unknown): never {
  return withUserPath(path, 'read', () => {
    throw error;
  });
}

async function* fileParts(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path, { highWaterMark: 256 * 1024 });
  } catch (error) {
    refuseRead(path, error);
  }
}

async function openFolder(folder: string, { maxEntries, ignore }: Options): Promise<Archive> {
  const archive: Archive = { entries: [], refused: [], guessedEncoding: null, close: () => {} };
  let count = 0;
  const visit = async (path: string): Promise<void> => {
    checkDepth(folder, path.split('/'));
    const full = join(folder, path);
    const stats = await lstat(full);
    const link = stats.isSymbolicLink();
    if (stats.isDirectory()) return visitAll(`${path}/`);
    if (!stats.isFile() && !link) return void archive.refused.push({ path, reason: 'It is not a regular file.' });
    const content = (): Promise<Buffer> => (link ? readlink(full, 'buffer') : readFile(full));
    const read = (): Promise<Buffer> => content().catch((error: unknown) => refuseRead(full, error));
    archive.entries.push({
      path,
      size: stats.size,
      modifiedMs: stats.mtimeMs,
      link,
      guessed: false,
      read,
      parts: () => fileParts(full),
    });
  };
  const visitAll = async (prefix: string): Promise<void> => {
    for (const name of await readdir(join(folder, prefix))) {
      if (++count > maxEntries) throw tooMany(folder, maxEntries);
      if (ignore(name)) continue;
      await visit(prefix + name).catch((error: NodeJS.ErrnoException) => {
        if (error instanceof UserError) throw error;
        archive.refused.push({ path: prefix + name, reason: `It cannot be read (${error.code}).` });
      });
    }
  };
  await visitAll('').catch((error: unknown) => refuseRead(folder, error));
  return sorted(archive);
}

/** Opens a folder or a zip that the user named. Close it when done. */
export async function openArchive(path: string, options?: ArchiveOptions): Promise<Archive> {
  const stats = withUserPath(path, 'read', () => statSync(path));
  if (stats.isDirectory()) return openFolder(path, { ...usual, ...options });
  if (!stats.isFile()) throw new UserError(`${path} is neither a folder nor a zip.`);
  return openZip(path, options);
}
