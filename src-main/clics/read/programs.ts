import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { counted, formatBytes } from '../../../src-shared/format.ts';
import { maxProgramBytes, maxProgramFiles, programFromFiles, type ProgramRef } from '../../judge/index.ts';
import { type ArchiveEntry, type BundleFile, isLitter, openZip } from '../../platform/index.ts';
import { StagedBlobs } from '../../store/index.ts';
import type { Item } from '../model.ts';

const maxBytesTogether = 512 * 1024 * 1024;

export interface Programs {
  /** By the ids of their submissions. */
  refs: Map<string, ProgramRef>;
  blobs: StagedBlobs;
}

export const noPrograms = (): Programs => ({ refs: new Map(), blobs: new StagedBlobs() });

async function unzip({ path, size, read }: ArchiveEntry, maxBytes: number): Promise<BundleFile[]> {
  if (size > maxProgramBytes) throw new UserError(`${path} is over ${formatBytes(maxProgramBytes)}.`);
  const bounds = { maxBytes, maxEntries: maxProgramFiles, ignore: isLitter };
  const zip = await openZip({ name: path, data: await read() }, bounds);
  try {
    if (zip.refused.length > 0) throw new UserError(`${zip.refused[0].path} in ${path}: ${zip.refused[0].reason}`);
    const files: BundleFile[] = [];
    for (const entry of zip.entries) files.push({ path: entry.path, data: await entry.read() });
    return files;
  } finally {
    zip.close();
  }
}

/** The sources in `submissions/<id>/<name>.zip`. A submission counts whether or not its source can be read. */
export async function readPrograms(
  entries: readonly ArchiveEntry[],
  submissions: readonly Item<'submissions'>[],
  warnings: string[],
  signal?: AbortSignal,
): Promise<Programs> {
  const zips = new Map(entries.map((entry) => [/^submissions\/([^/]+)\/[^/]+\.zip$/i.exec(entry.path)?.[1], entry]));
  const programs = noPrograms();
  const faults: string[] = [];
  let room = maxBytesTogether;
  for (const { id, entry_point: entry } of submissions) {
    signal?.throwIfAborted();
    const zip = zips.get(id);
    if (!zip) continue;
    try {
      const files = await unzip(zip, Math.min(maxProgramBytes, room));
      room -= files.reduce((sum, file) => sum + file.data.length, 0);
      const name = files.length === 1 ? files[0].path : `Submission ${id}`;
      programs.refs.set(id, { ...programFromFiles(name, files, programs.blobs), entry });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      faults.push(messageOf(error));
    }
  }
  if (faults.length > 0) warnings.push(`Left out the source of ${counted(faults.length, 'submission')}. ${faults[0]}`);
  return programs;
}
