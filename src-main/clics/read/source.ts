import { statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import { isGarbled } from '../../../src-shared/text.ts';
import type { Archive, ArchiveEntry } from '../../platform/index.ts';
import * as platform from '../../platform/index.ts';
import { type Collection, collectionSchemas, type Described, isSingleton, singletonSchemas } from '../model.ts';
import { parseJson, parseYaml } from './documents.ts';
import { readFeed } from './feed.ts';
import { noPrograms, type Programs, readPrograms } from './programs.ts';
import { isObject, Records } from './records.ts';
import { takeTable } from './tables.ts';

const maxJsonBytes = 400 * 1024 * 1024;
const maxYamlBytes = 4 * 1024 * 1024;
const contestFile = /^contest\.(json|ya?ml)$/i;
const feedFile = /^event-feed\.(nd)?json$/i;

/** The formats ask for UTF-8. Programs write the JSON, but tables and settings pass through editors and spreadsheets. */
async function textOf(bytes: Buffer, file: string, warnings: string[]): Promise<string> {
  if (bytes.length > maxYamlBytes || /\.ndjson$/i.test(file)) {
    const text = platform.decodeText(bytes);
    // A feed that is cut off inside its last letter is told of as such.
    if (isGarbled(text.slice(0, -1)))
      warnings.push(`${file} is not all in UTF-8, so some letters are lost. Check the names.`);
    return text;
  }
  const { name, guessed, decode } = await platform.encodingOf(bytes);
  if (guessed) warnings.push(`${file} is not in UTF-8, and was read as ${name}. Check the names.`);
  return decode(bytes);
}

export interface Source {
  described: Described;
  programs: Programs;
  warnings: string[];
}

/** The entries from the package's own folder down: a zip often wraps that in another. */
function insidePackage({ entries, refused }: Archive, source: string): ArchiveEntry[] {
  const isMark = ({ path }: { path: string }): boolean => [contestFile, feedFile].some((m) => m.test(basename(path)));
  const folders = entries.filter(isMark).map(({ path }) => path.replace(/(?<![^/])(config\/)?[^/]*$/, ''));
  const [root, ...others] = [...new Set(folders)].sort((a, b) => a.length - b.length);
  const unusable = refused.find(({ path }) => /\.((nd)?json|ya?ml|tsv)$/i.test(path));
  if (unusable) throw new UserError(`Cannot use ${unusable.path} in ${source}. ${unusable.reason}`);
  if (root === undefined) {
    throw new UserError(`${source} is no contest package: it has no contest.json, contest.yaml or event-feed.ndjson.`);
  }
  const rival = others.find((folder) => !folder.startsWith(root));
  if (rival) throw new UserError(`${source} holds several contests, such as ${root} and ${rival}. Choose one of them.`);
  return entries
    .filter(({ path }) => path.startsWith(root))
    .map((entry) => ({ ...entry, path: entry.path.slice(root.length) }));
}

async function readText({ path, size, link, read }: ArchiveEntry, warnings: string[]): Promise<string> {
  const limit = /json$/i.test(path) ? maxJsonBytes : maxYamlBytes;
  if (link) throw new UserError(`${path} is a link, and links are not followed. Put a copy in its place.`);
  if (size > limit) throw new UserError(`${path} is ${formatBytes(size)}, and the limit is ${formatBytes(limit)}.`);
  return textOf(await read(), path, warnings);
}

function takeDocument(records: Records, name: string, document: unknown, path: string): void {
  if (isSingleton(name)) {
    records.set(name, Array.isArray(document) && document.length === 1 ? document[0] : document, path);
    // DOMjudge keeps the problems in contest.yaml.
    if (isObject(document) && Array.isArray(document.problems)) records.replace('problems', document.problems, path);
    return;
  }
  const items = isObject(document) ? document[name] : document;
  if (!Array.isArray(items)) throw new UserError(`${path} must hold a list of ${name}.`);
  records.replace(name as Collection, items, path);
}

async function readPackage(source: string, signal?: AbortSignal): Promise<Source> {
  // Only what is read counts against a limit: a package may also hold gigabytes of tests and videos.
  const archive = await platform.openArchive(source, {
    ignore: platform.isLitter,
    maxEntries: 500_000,
    maxBytes: Infinity,
  });
  try {
    const entries = insidePackage(archive, source);
    const byPath = new Map(entries.map((entry) => [entry.path.toLowerCase(), entry]));
    const find = (...names: string[]): ArchiveEntry | undefined =>
      names.flatMap((name) => byPath.get(name) ?? byPath.get(`config/${name}`) ?? [])[0];
    const records = new Records();
    const lost = archive.refused.filter(({ path }) => /(^|\/)submissions(\/|$)/i.test(path));
    if (lost.length > 0) {
      const more = lost.length > 1 ? ` and ${lost.length - 1} more` : '';
      records.warnings.push(`Left out ${lost[0].path}${more}, so sources may be missing. ${lost[0].reason}`);
    }
    for (const name of Object.keys({ ...singletonSchemas, ...collectionSchemas })) {
      const former = { problems: ['problemset.yaml'], teams: ['teams.tsv'], groups: ['groups.tsv'] }[name] ?? [];
      const entry = find(`${name}.json`, `${name}.yaml`, `${name}.yml`, ...former);
      if (!entry) continue;
      signal?.throwIfAborted();
      const { path } = entry;
      const text = await readText(entry, records.warnings);
      if (/\.tsv$/i.test(path)) takeTable(records, text, path);
      else takeDocument(records, name, await (/\.json$/i.test(path) ? parseJson : parseYaml)(text, path), path);
    }
    const feed = find('event-feed.ndjson', 'event-feed.json');
    if (feed) await readFeed(records, await readText(feed, records.warnings), feed.path, signal);
    const described = records.described(source);
    const programs = await readPrograms(entries, described.submissions, records.warnings, signal);
    return { described, programs, warnings: records.warnings };
  } finally {
    archive.close();
  }
}

/** Reads a package's folder or zip, or an event feed. A package's contest.json or contest.yaml stands for its folder. */
export async function readSource(source: string, signal?: AbortSignal): Promise<Source> {
  const isFile = platform.withUserPath(source, 'read', () => statSync(source).isFile());
  if (isFile && contestFile.test(basename(source))) return readPackage(dirname(source), signal);
  const start = isFile
    ? platform.withUserPath(source, 'read', () => platform.readStart(source, 6)).toString('latin1')
    : '';
  if (!isFile || start.startsWith('PK')) return readPackage(source, signal);
  if (start === 'SQLite') throw new UserError(`${source} is a database. Give the new contest first, then its source.`);
  if (start.startsWith('\x1f\x8b')) throw new UserError(`${source} is packed with gzip. Unpack it first.`);
  const records = new Records();
  await readFeed(
    records,
    await textOf(platform.readUserFile(source, maxJsonBytes), source, records.warnings),
    source,
    signal,
  );
  return { described: records.described(source), programs: noPrograms(), warnings: records.warnings };
}
