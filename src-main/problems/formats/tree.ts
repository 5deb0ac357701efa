import { basename, posix, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { UserError } from '../../../src-shared/errors.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import { guessedNamesNote, isGarbled, withLineFeeds } from '../../../src-shared/text.ts';
import {
  type Archive,
  type ArchiveEntry,
  type BlobStore,
  decodeText,
  isLitter,
  openArchive,
} from '../../platform/index.ts';

export const maxFileBytes = 512 * 1024 ** 2;
const maxPackageBytes = 2 * 1024 ** 3;
const maxTextBytes = 4 * 1024 ** 2;
/** A file up to this size is read at once. */
const smallBytes = 256 * 1024;
const maxFiles = 100_000;
const maxLinkDepth = 16;
const maxPathLength = 4096;

const isIgnored = (name: string): boolean =>
  !['.timelimit', '.html', '.pdf'].includes(name) && (isLitter(name) || name.startsWith('-'));

export const packageArchive = { ignore: isIgnored, maxEntries: maxFiles, maxBytes: maxPackageBytes };

/** "a, b, c and 4 more". */
export function some(names: readonly string[], shown = 5): string {
  return names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${names.length - shown} more` : '');
}

/** Changes a file as it is read. It may call `read` more than once. */
export type Filter = (read: () => AsyncIterable<Buffer>) => AsyncIterable<Buffer>;

/** A package's files by their paths inside it, with its links resolved. */
export class Tree {
  /** What the user called it. */
  readonly label: string;
  /** Its folder's name, fit for an id. */
  readonly name: string;
  /** What the user should know of it. Its readers add to these. */
  readonly warnings = new Set<string>();
  /** Links called `run` to what the `build` beside them is yet to make, with its path from there. */
  readonly unbuilt = new Map<string, string>();
  /** Links that lead to nothing inside the package. */
  readonly loose: string[] = [];
  private readonly files = new Map<string, ArchiveEntry>();
  private readonly folders = new Map<string, Set<string>>();
  private readonly used = new Set<ArchiveEntry>();
  /** The hashes of what is stored, so that a test that many groups link to is read once. */
  private readonly stored = new Map<ArchiveEntry, { blobs: BlobStore; filter?: Filter; hash: string }>();
  /** What could not be taken from the folder or zip, as sentences. It may be the very cause of a fault. */
  private leftOut: string[] = [];
  private bytesRead = 0;

  /** `findRoot` names the package's folder within the archive. The tree is open while `use` runs. */
  static async with<Result>(
    path: string,
    findRoot: (archive: Archive, label: string) => string,
    use: (tree: Tree) => Promise<Result>,
  ): Promise<Result> {
    const archive = await openArchive(path, packageArchive);
    try {
      const root = findRoot(archive, path);
      const tree = new Tree(path, posix.basename(root) || basename(resolve(path)).replace(/\.(zip|kpp)$/i, ''));
      tree.leftOut = archive.refused.map(({ path, reason }) => `${path} is left out. ${reason}`);
      for (const note of tree.leftOut) tree.warnings.add(note);
      if (archive.guessedEncoding) tree.warnings.add(guessedNamesNote(archive.guessedEncoding));
      const links = new Map<string, string>();
      for (const entry of archive.entries.filter(({ path }) => path.startsWith(root))) {
        const inside = entry.path.slice(root.length);
        if (!entry.link) tree.add(inside, entry);
        else links.set(inside, entry.size > 4096 ? '/' : (await entry.read()).toString());
      }
      tree.follow(links);
      return await use(tree);
    } finally {
      archive.close();
    }
  }

  private constructor(label: string, name: string) {
    this.label = label;
    this.name = idOf(name);
  }

  /** The error for a package that cannot be used. */
  fault(cause: string): UserError {
    return new UserError(`${this.label}: ${[...this.leftOut.slice(0, 3), cause].join('\n')}`);
  }

  has(path: string): boolean {
    return this.files.has(path);
  }

  isFolder(path: string): boolean {
    return this.folders.has(path);
  }

  /** The first of these files or folders that is there. */
  first(...paths: string[]): string | undefined {
    return paths.find((path) => this.has(path) || this.isFolder(path));
  }

  /** The paths of a folder's files and folders, in name order. */
  list(folder: string): string[] {
    return [...(this.folders.get(folder) ?? [])].sort();
  }

  /** All files below a folder, or the file itself. */
  under(path: string): string[] {
    return this.has(path) ? [path] : this.list(path).flatMap((inner) => this.under(inner));
  }

  size(path: string): number {
    return this.files.get(path)?.size ?? 0;
  }

  async read(path: string, maxBytes = maxFileBytes): Promise<Buffer> {
    return this.use(path, maxBytes).read();
  }

  /** Copies a file of any size, such as a test, into the blobs without holding it. Returns its hash. */
  async store(path: string, blobs: BlobStore, filter?: Filter): Promise<string> {
    const entry = this.use(path, maxFileBytes);
    const known = this.stored.get(entry);
    if (known?.blobs === blobs && known.filter === filter) return known.hash;
    const small = entry.size <= smallBytes && (await entry.read());
    const read = small ? () => Readable.from(small) : entry.parts;
    const hash =
      blobs.putParts && !small
        ? await blobs.putParts(filter?.(read) ?? read())
        : blobs.put(small && !filter ? small : await buffer(filter?.(read) ?? read()));
    this.stored.set(entry, { blobs, filter, hash });
    return hash;
  }

  wasRead(path: string): boolean {
    return this.used.has(this.entry(path));
  }

  async text(path: string): Promise<string> {
    const text = withLineFeeds(decodeText(await this.read(path, maxTextBytes)));
    if (isGarbled(text))
      this.warnings.add(`${path} is not in UTF-8, so some of its letters are lost. Save it as UTF-8.`);
    return text;
  }

  /** Counts bytes that are read or made toward what a package may come to. */
  spend(bytes: number): void {
    if ((this.bytesRead += bytes) <= maxPackageBytes) return;
    throw this.fault(
      `it comes to more than ${formatBytes(maxPackageBytes)}, which is the limit. Leave out some tests.`,
    );
  }

  private use(path: string, maxBytes: number): ArchiveEntry {
    const entry = this.entry(path);
    if (entry.size > maxBytes) {
      throw this.fault(`${path} is too large: ${formatBytes(entry.size)}, and the limit is ${formatBytes(maxBytes)}.`);
    }
    if (!this.used.has(entry)) this.spend(entry.size);
    this.used.add(entry);
    return entry;
  }

  private entry(path: string): ArchiveEntry {
    const entry = this.files.get(path);
    if (!entry) throw this.fault(`${path} is missing.`);
    return entry;
  }

  private add(path: string, entry: ArchiveEntry): void {
    if (this.files.set(path, entry).size > maxFiles || path.length > maxPathLength)
      throw this.fault('its links lead to too many files, or a path in it is too long.');
    for (let inner = path; inner !== '.'; inner = posix.dirname(inner)) {
      const folder = posix.dirname(inner);
      this.folders.set(folder, (this.folders.get(folder) ?? new Set<string>()).add(inner));
    }
  }

  /** A link only ever names another entry, so none can reach a file of the host's. */
  private follow(links: Map<string, string>): void {
    const targetOf = (path: string, text: string): string =>
      text.startsWith('/') ? text : posix.join(posix.dirname(path), text).replace(/\/$/, '');
    for (let depth = 0; depth < maxLinkDepth; depth++) {
      // Links to files come first, so that a folder is whole by the time that it is linked.
      const ready = [...links].map(([path, text]) => [path, targetOf(path, text)]);
      const toFiles = ready.filter(([, target]) => this.has(target));
      const toFolders = ready.filter(([path, to]) => to !== '.' && this.isFolder(to) && !path.startsWith(`${to}/`));
      for (const [path, target] of toFiles.length > 0 ? toFiles : toFolders) {
        for (const file of this.under(target)) this.add(path + file.slice(target.length), this.entry(file));
        links.delete(path);
      }
    }
    for (const [path, text] of links) {
      const [folder, target] = [posix.dirname(path), targetOf(path, text)];
      if (posix.basename(path) !== 'run' || !this.has(`${folder}/build`) || !target.startsWith(`${folder}/`)) continue;
      this.unbuilt.set(path, target.slice(folder.length + 1));
      links.delete(path);
    }
    for (const path of links.keys()) this.loose.push(path);
    if (links.size > 0)
      this.warnings.add(`Links that lead to nothing inside the package are left out: ${some(this.loose)}.`);
  }
}

/** Short, and fit for a file's name. */
export function idOf(name: string): string {
  const id = name.replace(/[^\p{L}\p{N}_]+/gu, '-').slice(0, 36);
  return id.replace(/^-|-$/g, '') || 'problem';
}
