// Reads what a team has for a problem, and finds the one program in it.
import { posix } from 'node:path';
import { UserError } from '../../../src-shared/errors.ts';
import { formatBytes, formatNumber } from '../../../src-shared/format.ts';
import {
  describeProgram,
  maxProgramBytes,
  maxProgramFiles,
  programFromFiles,
  type ProgramRef,
} from '../../judge/index.ts';
import { type BundleFile, decodeText, MemoryBlobs, unpackBundle } from '../../platform/index.ts';
import type { Database } from '../../store/index.ts';
import { findProblem, playableProblem } from '../find.ts';
import { languageRefusal } from '../submissions/submit.ts';
import { type Candidate, joined, type Place } from './layout.ts';
import { platformPrefix, stemOf } from './names.ts';

export interface Loaded extends Candidate {
  program: ProgramRef;
  blobs: MemoryBlobs;
  /** As they are stored. */
  files: BundleFile[];
}

type Skip = (candidate: Candidate, reason: string) => void;

/** Of more files than this, no one is clearly the program, so they are not even read. */
const mostRivals = 100;

const isC = ({ path }: BundleFile): boolean => /\.(c|cc|cpp|cxx)$/i.test(path);

/** Sources are compiled together, so two with a `main` are two programs. */
function rivalMains(files: readonly BundleFile[]): string[] {
  const mains = files.filter(isC).filter(({ data }) => /^(int|signed|int32_t)\s+main\s*\(/m.test(decodeText(data)));
  return mains.length > 1 ? mains.map(({ path }) => path) : [];
}

function twoCandidates(paths: string[]): string {
  const count = paths.length === 2 ? 'two' : formatNumber(paths.length);
  return `There are ${count} candidates: ${paths.slice(0, 5).join(', ')}${paths.length > 5 ? ', …' : ''}. Assign one by hand.`;
}

const below = (folder: string, path: string): string => (folder === '' ? path : path.slice(folder.length + 1));

function withoutPlatformPrefix(path: string): string {
  const prefix = path.includes('/') ? undefined : platformPrefix(path);
  return (prefix && path.slice(prefix.length + 1)) || path;
}

async function read({ path, entries }: Candidate): Promise<BundleFile[]> {
  const excess =
    (entries.length > maxProgramFiles && `${formatNumber(maxProgramFiles)} files`) ||
    (entries.reduce((sum, { size }) => sum + size, 0) > maxProgramBytes && formatBytes(maxProgramBytes));
  if (excess) throw new UserError(`It is too large: a program has at most ${excess}.`);
  const files: BundleFile[] = [];
  for (const entry of entries) {
    const inner = below(path, entry.path) || posix.basename(path);
    files.push({ path: withoutPlatformPrefix(inner), data: await entry.read() });
  }
  return files;
}

/** Throws a UserError with the reason if it cannot be taken. The host's own choice is taken even if it is no program. */
async function load(database: Database, candidate: Candidate, byHand = false): Promise<Loaded> {
  const given = await read(candidate);
  const blobs = new MemoryBlobs();
  const name = posix.basename(given.length === 1 ? given[0].path : candidate.path || given[0].path);
  const program = programFromFiles(name, given, blobs);
  const files = unpackBundle(blobs.get(program.hash));
  const { language, fault } = describeProgram(files);
  const refusal = languageRefusal(database, language);
  if (refusal) throw new UserError(refusal);
  if (!byHand) {
    if (fault) throw new UserError(fault);
    const rivals = rivalMains(given);
    if (rivals.length > 0) throw new UserError(twoCandidates(rivals));
  }
  return { ...candidate, program, blobs, files };
}

async function unlessRefused<Result>(
  work: Promise<Result>,
  refuse?: (reason: string) => void,
): Promise<Result | undefined> {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    refuse?.(error.message);
    return undefined;
  }
}

/** Loose files that are one program: one of them starts it, and the others are parts that it may use. */
async function together(database: Database, { named, unnamed }: Place): Promise<Loaded | undefined> {
  const loose = [...named, ...unnamed];
  if (unnamed.length === 0 || loose.length > mostRivals || loose.some(({ path, entries }) => path !== entries[0].path))
    return undefined;
  const files = loose.length > 1 && (await unlessRefused(read(joined(loose))));
  if (!files) return undefined;
  const texts = files.map(({ data }) => decodeText(data.subarray(0, 200_000)));
  const imported = texts.map((text) => {
    const lines = text.match(/^.{0,80}\b(include|import|from|require|mod)\b.*/gm) ?? [];
    return new Set(lines.join(' ').split(/[^\p{L}\p{N}_]+/u));
  });
  const roles = files.map((file, index) => {
    const { language } = describeProgram([file]);
    if (isC(file) || /\.java$/i.test(file.path)) return /\bmain\s*\(/.test(texts[index]) ? 'start' : 'part';
    const stem = stemOf(posix.basename(file.path));
    if (/\.(h|hh|hpp)$|__init__\.py$/i.test(file.path)) return 'part';
    if (language === null) return 'other';
    return language !== 'binary' && imported.some((words, other) => other !== index && words.has(stem))
      ? 'part'
      : 'start';
  });
  if (!roles.includes('part') || roles.filter((role) => role === 'start').length !== 1) return undefined;
  // A test imports the program that it tests, and does not start it.
  const start = loose[roles.indexOf('start')];
  const isOwnPart = roles.some((role, index) => index < named.length && role === 'part');
  if (!named.includes(start) && (isOwnPart || /test/i.test(posix.basename(start.path)))) return undefined;
  const whole = joined(loose.filter((_, index) => roles[index] !== 'other'));
  const loaded = await unlessRefused(load(database, whole));
  const entry = withoutPlatformPrefix(below(whole.path, start.path));
  return loaded && { ...loaded, program: { ...loaded.program, entry } };
}

/** The one program among rivals. `found` is whether any of them is a program. */
async function onlyOne(
  database: Database,
  rivals: Candidate[],
  skip: Skip,
): Promise<{ loaded?: Loaded; found: boolean }> {
  const usable = rivals.length > mostRivals ? rivals : [];
  let loaded: Loaded | undefined;
  for (const candidate of rivals.length > mostRivals ? [] : rivals) {
    const one = await unlessRefused(load(database, candidate), (reason) => skip(candidate, reason));
    if (one) usable.push(candidate);
    loaded = one ?? loaded;
  }
  if (usable.length < 2) return { loaded, found: loaded !== undefined };
  const reason = twoCandidates(usable.map(({ path }) => path));
  for (const candidate of usable) skip(candidate, reason);
  return { found: true };
}

/** The host's choice, or else what is named after the problem, or else whatever there is. `skip` hears of all else. */
export async function programOf(database: Database, place: Place, skip: Skip): Promise<Loaded | undefined> {
  const { assigned, named, unnamed } = place;
  const skipRest = (candidates: Candidate[], taken: Candidate | undefined, reason: string): void => {
    const entries = new Set(taken?.entries);
    for (const candidate of candidates) if (!entries.has(candidate.entries[0])) skip(candidate, reason);
  };
  const chosen = assigned.filter(({ choice }) => !choice?.isReplaced);
  const answers = playableProblem(database, findProblem(database, place.problem))?.answers;
  if (answers) {
    const parts = [chosen, named, unnamed].find((some) => some.length > 0) ?? [];
    if (parts.length === 0) return undefined;
    const whole = parts.length > 1 ? joined(parts) : parts[0];
    skipRest([...assigned, ...named, ...unnamed], whole, 'Other files were taken as the answers.');
    const loaded = await unlessRefused(load(database, whole, true), (reason) => skip(whole, reason));
    const refusal = loaded && answers.refusal(loaded.files);
    if (refusal) skip(whole, refusal);
    return refusal ? undefined : loaded;
  }
  if (chosen.length > 0) {
    const whole = chosen.length > 1 ? await unlessRefused(load(database, joined(chosen))) : undefined;
    const taken = whole ?? chosen[chosen.length - 1];
    skipRest([...assigned, ...named, ...unnamed], taken, `${taken.path} was assigned in its place.`);
    return whole ?? unlessRefused(load(database, taken, true), (reason) => skip(taken, reason));
  }

  const whole = await together(database, place);
  if (whole) {
    skipRest([...named, ...unnamed], whole, 'It is no part of the program beside it.');
    return whole;
  }
  const { loaded, found } = await onlyOne(database, named, skip);
  if (!found) return (await onlyOne(database, unnamed, skip)).loaded;
  skipRest(unnamed, undefined, `It is misplaced, or misnamed: something else is named after ${place.problem}.`);
  return loaded;
}
