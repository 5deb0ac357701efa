import { siteLimits } from '../../src-shared/contract/site-types.ts';
import type { Upload } from '../../src-shared/contract/site.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatBytes } from '../../src-shared/format.ts';
import { minuteMs, phaseAt } from '../../src-shared/standings/clock.ts';
import { escapeControls } from '../../src-shared/text.ts';
import {
  addSubmission,
  findProblem,
  findTeam,
  languageRefusal,
  type NewSubmission,
  phaseNames,
  playableProblem,
} from '../contest/index.ts';
import { describeProgram, programFromFiles } from '../judge/index.ts';
import { type BundleFile, isLitter, MemoryBlobs, openZip, unpackBundle } from '../platform/index.ts';
import { type Database, readSettings, submissionWithToken, usageOf } from '../store/index.ts';
import { replaysRefusal, siteSettings } from './settings.ts';

const { programBytes, programFiles } = siteLimits;
/** A disk takes names of 255 bytes, and a compiler adds to them. */
const maxPathBytes = 240;

export const tooLarge = `A program has at most ${formatBytes(programBytes)} in ${programFiles} files, and a test of your own ${formatBytes(siteLimits.testBytes)}. Send only its sources.`;

async function unzipped(name: string, data: Buffer): Promise<BundleFile[]> {
  const zip = await openZip(
    { name, data },
    { maxEntries: 10 * programFiles, maxBytes: programBytes, ignore: isLitter },
  );
  try {
    const [refused] = zip.refused;
    if (refused) throw new UserError(`${name} holds ${refused.path}, which cannot be used. ${refused.reason}`);
    const files: BundleFile[] = [];
    for (const entry of zip.entries) if (!entry.link) files.push({ path: entry.path, data: await entry.read() });
    return files;
  } finally {
    zip.close();
  }
}

function checkSizes(sizes: number[]): void {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length > programFiles || total > programBytes) throw new UserError(tooLarge);
}

/** The program in an upload. One that is sure to fail, such as a binary for another system, is refused. */
export async function receive(
  database: Database,
  { files: sent, language, problem }: Upload,
): Promise<Pick<NewSubmission, 'program' | 'blobs'>> {
  checkSizes(sent.map(({ data }) => data.size));
  const given = await Promise.all(
    sent.map(async ({ name, data }) => ({ path: name, data: Buffer.from(await data.arrayBuffer()) })),
  );
  const [first] = given;
  const name = escapeControls(first.path) + (given.length > 1 ? ` and ${given.length - 1} more` : '');
  const files = given.length === 1 && /\.zip$/i.test(first.path) ? await unzipped(name, first.data) : given;
  checkSizes(files.map(({ data }) => data.length));
  if (files.some(({ path }) => Buffer.byteLength(path) > maxPathBytes)) {
    throw new UserError('The name of one of these files is too long, with its folders. Shorten it.');
  }
  const paths = files.map(({ path }) => `${path}/`);
  if (paths.some((path, index) => paths.some((other, at) => at !== index && other.startsWith(path)))) {
    throw new UserError('Two of these files have the same name. Rename one, or send them in a zip.');
  }

  const blobs = new MemoryBlobs();
  const program = { ...programFromFiles(name, files, blobs), language };
  const kept = unpackBundle(blobs.get(program.hash));
  const described = describeProgram(kept, program);
  const answers = playableProblem(database, findProblem(database, problem))?.answers;
  const refusal = answers ? answers.refusal(kept) : (described.fault ?? languageRefusal(database, described.language));
  if (refusal) throw new UserError(refusal);
  return { program, blobs };
}

/** `at` is when its last byte arrived. */
type Uploaded = NewSubmission & { token: string; at: number };

function refusalOf(database: Database, { team, at, program, blobs }: Uploaded): string | null {
  const settings = readSettings(database);
  const phase = phaseAt(settings.clock, at);
  if (phase !== 'running' && phase !== 'open') return `The contest ${phaseNames[phase]}, and takes no submissions.`;
  if (siteSettings(database).replaysOpen && replaysRefusal(settings, at) === null) {
    return 'The replays are open to all, so the contest takes no more submissions.';
  }
  if (findTeam(database, team).status === 'disqualified') return 'Your team is disqualified. Talk to the jury.';
  const { recent, bytes } = usageOf(database, team, at - minuteMs);
  if (recent >= siteLimits.submissionsPerMinute) {
    return `A team may submit ${siteLimits.submissionsPerMinute} times in a minute. Wait a little, and send it again.`;
  }
  if (bytes + blobs.get(program.hash).length > siteLimits.storedBytes) {
    return `A team's programs may come to ${formatBytes(siteLimits.storedBytes)} in all. Send sources, which are small.`;
  }
  return null;
}

/** Returns the submission's id. A repeat of one that was taken gets the same id, even after the end. */
export function takeSubmission(database: Database, submission: Uploaded): Promise<number> {
  // While the process waited for the disk, others' uploads would wait to be received, and so be dated late.
  return database.writeAside(() => {
    const earlier = submissionWithToken(database, submission.team, submission.token);
    if (earlier !== undefined) return earlier;
    const refusal = refusalOf(database, submission);
    if (refusal) throw new UserError(refusal);
    database.journal.disown();
    return addSubmission(database, { ...submission, withSamples: true });
  });
}

/** When the uploads came that could not be stored. Browsers repeat them, and the host's trouble makes none late. */
export class Arrivals {
  /** By team, and then by what was sent: another program under the same token is another upload. */
  private readonly unstored = new Map<string, Map<string, number>>();

  /** Like `takeSubmission`, but dated by the first try. */
  async take(database: Database, upload: Uploaded): Promise<number> {
    const { team, token, problem, program } = upload;
    const key = JSON.stringify([token, problem, program.hash, program.language]);
    const own = this.unstored.get(team) ?? new Map<string, number>();
    const at = own.get(key) ?? upload.at;
    if (own.size < siteLimits.submissionsPerMinute) this.unstored.set(team, own.set(key, at));
    try {
      const id = await takeSubmission(database, { ...upload, at });
      own.delete(key);
      return id;
    } catch (error) {
      if (error instanceof UserError && !error.cause) own.delete(key);
      throw error;
    }
  }
}
