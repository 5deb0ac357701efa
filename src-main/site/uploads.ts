import { siteLimits } from '../../src-shared/contract/site-types.ts';
import type { Upload } from '../../src-shared/contract/site.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatBytes } from '../../src-shared/format.ts';
import { escapeControls } from '../../src-shared/text.ts';
import { languageRefusal } from '../contest/index.ts';
import { describeProgram, programFromFiles, type ProgramRef } from '../judge/index.ts';
import { type BundleFile, isLitter, MemoryBlobs, openZip, unpackBundle } from '../platform/index.ts';
import type { Database } from '../store/index.ts';

const { programBytes, programFiles } = siteLimits;

export const tooLarge = `A program has at most ${formatBytes(programBytes)} in ${programFiles} files, and a test of your own ${formatBytes(siteLimits.testBytes)}. Send only its sources.`;

export interface Received {
  program: ProgramRef;
  blobs: MemoryBlobs;
}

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
export async function receive(database: Database, { files: sent, language }: Upload): Promise<Received> {
  checkSizes(sent.map(({ data }) => data.size));
  const given = await Promise.all(
    sent.map(async ({ name, data }) => ({ path: name, data: Buffer.from(await data.arrayBuffer()) })),
  );
  const [first] = given;
  const name = escapeControls(first.path) + (given.length > 1 ? ` and ${given.length - 1} more` : '');
  const files = given.length === 1 && /\.zip$/i.test(first.path) ? await unzipped(name, first.data) : given;
  checkSizes(files.map(({ data }) => data.length));
  const paths = files.map(({ path }) => `${path}/`);
  if (paths.some((path, index) => paths.some((other, at) => at !== index && other.startsWith(path)))) {
    throw new UserError('Two of these files have the same name. Rename one, or send them in a zip.');
  }

  const blobs = new MemoryBlobs();
  const program = { ...programFromFiles(name, files, blobs), language };
  const described = describeProgram(unpackBundle(blobs.get(program.hash)), program);
  const refusal = described.fault ?? languageRefusal(database, described.language);
  if (refusal) throw new UserError(refusal);
  return { program, blobs };
}
