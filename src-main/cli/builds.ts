import type { Command } from 'commander';
import { formatBytes } from '../../src-shared/format.ts';
import { BuildHistory } from '../store/index.ts';
import { jsonOption } from './options.ts';
import { formatTable, print, printJson } from './output.ts';

function withHistory(action: (history: BuildHistory) => void): void {
  using history = new BuildHistory();
  action(history);
}

function list(history: BuildHistory, json = false): void {
  const builds = history.list();
  if (json) return printJson({ builds });
  if (builds.length === 0) return print('No builds yet. "tiltyard compare PROBLEM PROGRAM --watch" keeps each one.');
  const rows = builds.map(({ id, name, pinned, problem, savedAt, bytes, path }) => {
    const saved = new Date(savedAt).toLocaleString('sv').slice(0, 16);
    return [`build:${id}`, name ?? '', pinned ? 'yes' : '', problem, saved, formatBytes(bytes), path];
  });
  print(formatTable(['build', 'name', 'pinned', 'problem', 'saved', '>size', 'of'], rows));
}

export function buildsCommand(program: Command): void {
  const builds = program.command('builds').description('the earlier builds that compare --watch has kept');
  const about = (name: string, description: string): Command =>
    builds.command(name).description(description).argument('<build>', 'its number or name');

  builds
    .command('list', { isDefault: true })
    .description('list them, the newest first')
    .option(...jsonOption)
    .action(({ json }: { json?: boolean }) => withHistory((history) => list(history, json)));
  about('name', 'name a build, which also keeps it; an empty name takes the name away')
    .argument('<name>')
    .action((build: string, name: string) => withHistory((history) => history.change(build, { name })));
  about('pin', 'keep a build however old it gets').action((build: string) =>
    withHistory((history) => history.change(build, { pinned: true })),
  );
  about('unpin', 'let a build go in its turn').action((build: string) =>
    withHistory((history) => history.change(build, { pinned: false })),
  );
  about('remove', 'delete a build').action((build: string) => withHistory((history) => history.remove(build)));
}
