import type { Command } from 'commander';
import type { Collection, CollectionPreview } from '../../../src-shared/contract/contest-teams.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { phaseAt } from '../../../src-shared/standings/clock.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import { collect, type Contest, watchFolder, withContest } from '../../contest/index.ts';
import { jsonOption } from '../options.ts';
import { formatTable, print, report, warn } from '../output.ts';
import { interruption } from '../running.ts';
import { moment, onContest, pairs } from './options.ts';

interface CollectFlags {
  preview?: boolean;
  watch?: boolean;
  at?: number;
  encoding?: string;
  folder?: [string, string][];
  assign?: [string, string][];
  json?: boolean;
}

function collectionFrom(path: string, { at, encoding, folder = [], assign = [] }: CollectFlags): Collection {
  const files = assign.map(([file, place]) => {
    const split = place.lastIndexOf('/');
    if (split < 1) throw new UserError(`--assign takes PATH=TEAM/PROBLEM, and "${place}" has no problem.`);
    return { path: file, team: place.slice(0, split), problem: place.slice(split + 1) };
  });
  return { path, at, encoding, files, folders: folder.map(([name, team]) => ({ folder: name, team: team || null })) };
}

function collectedText({ folders, programs, skipped }: CollectionPreview, preview = false): string {
  const fresh = programs.filter(({ known }) => !known);
  const matches = new Map(
    folders.map(({ team, match }) => [team, match === 'new' ? 'new team' : match === 'similar' ? 'matched' : '']),
  );
  const rows = fresh.map(({ path, team, problem }) => [path, problem, team, matches.get(team) ?? '']);
  const summary = `${counted(fresh.length, 'program')}; ${programs.length - fresh.length} known already, ${counted(skipped.length, 'file')} not taken.`;
  return [
    ...(fresh.length > 0 ? [formatTable(['program', 'problem', 'team', ''], rows)] : []),
    `${preview ? 'Would collect' : 'Collected'} ${summary}`,
  ].join('\n');
}

function warnOf(skipped: CollectionPreview['skipped']): void {
  for (const { path, reason } of skipped) warn(escapeControls(`Not taken: ${path}. ${reason}`));
}

async function watch({ database }: Contest, collection: Collection): Promise<void> {
  const told = new Set<string>();
  const stop = interruption();
  warn(`Watching ${collection.path}. Ctrl-C stops.`);
  for await (const { folder, collected } of watchFolder(database, collection, stop)) {
    if (folder.error !== null) warn(`${folder.error} Still watching.`);
    if (!collected) continue;
    warnOf(collected.skipped.filter(({ path, reason }) => !told.has(path + reason) && told.add(path + reason)));
    if (collected.programs.some(({ known }) => !known)) print(collectedText(collected));
  }
}

async function collectFrom(file: string, path: string, flags: CollectFlags): Promise<void> {
  const collection = collectionFrom(path, flags);
  if (flags.watch && (flags.preview || flags.json))
    throw new UserError('--watch goes with neither --preview nor --json.');
  await withContest(file, async (open) => {
    if (flags.watch) return watch(open, collection);
    const collected = await collect(open.database, collection, { preview: flags.preview });
    if (collected.guessedEncoding)
      warn(
        `The zip does not say how its names are written, and they were read as ${collected.guessedEncoding}. If one looks wrong, give --encoding.`,
      );
    warnOf(collected.skipped);
    const phase = open.read(({ settings }) => phaseAt(settings.clock, collected.at));
    if (phase === 'before' || phase === 'ended')
      warn("The collection's time is outside the contest, so it is not ranked.");
    report(flags, collected, () => collectedText(collected, flags.preview));
  });
}

export function collectCommand(contest: Command): void {
  onContest(contest, 'collect', 'store the programs in a folder or zip of <team>/<problem>[.<ext>]')
    .argument('<dir>', 'a folder or a zip')
    .option('--preview', 'show what would be taken, and change nothing')
    .option('--watch', 'go on collecting whenever the folder changes')
    .option('--at <time>', "when they count as made (default: now, or the contest's last moment)", moment)
    .option('--folder <folder=team>', 'whose a folder is; with no team, it is left out; may be repeated', pairs)
    .option('--encoding <name>', "of a zip's names, such as cp866 (default: found from the names)")
    .option('--assign <path=team/problem>', 'take a file or folder by hand; may be repeated', pairs)
    .option(...jsonOption)
    .action(collectFrom);
}
