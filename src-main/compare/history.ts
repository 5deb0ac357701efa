// Reading the history, and tidying it.
import { existsSync, readdirSync } from 'node:fs';
import type { Comparison } from '../../src-shared/compare/types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { rankVersions } from '../../src-shared/history/rank.ts';
import type { History, HistoryView } from '../../src-shared/history/types.ts';
import { inNaturalOrder } from '../../src-shared/text.ts';
import { makeFolder, unpackBundle, withUserPath, writeBundle } from '../platform/index.ts';
import { RunHistory } from '../store/index.ts';
import { placeOf } from './history-keeper.ts';
import { checkedNote } from './players.ts';

/** The problems that have a history, the latest first. */
export function historyPlaces(): ReturnType<RunHistory['places']> {
  using history = new RunHistory();
  return history.places();
}

export function historyOf(problem: string, view: HistoryView = {}): History {
  using history = new RunHistory();
  const place = placeOf(problem);
  const versions = history.versions(place);
  if (versions.length === 0 && place !== problem.toLowerCase() && !existsSync(place))
    throw new UserError(`There is no problem called "${problem}". Give a game’s name, or the path of a package.`);
  return rankVersions(versions, history.scores(place), view);
}

/** Two versions on the tests that both have played. Nothing is run. */
export function compareVersions(...wanted: [a: string | number, b: string | number]): Comparison {
  using history = new RunHistory();
  const [a, b] = wanted.map((version) => history.find(version));
  if (a.id === b.id) throw new UserError('A comparison needs two versions. Choose another as well.');
  if (a.place !== b.place)
    throw new UserError(`Version ${a.id} played ${a.place}, and ${b.id} played ${b.place}. Choose two of one problem.`);
  const others = new Map(history.runs(b.id).map(({ test, result }) => [test, result]));
  const rows = history
    .runs(a.id)
    .flatMap(({ test, name, parameters, result }) => {
      const other = others.get(test);
      return other ? [{ test: name, parameters, runs: [result, other].map((run) => ({ ...run, cached: true })) }] : [];
    })
    .sort((one, other) => inNaturalOrder(one.test, other.test));
  if (rows.length === 0)
    throw new UserError(
      `These two played no test in common. Have them play, as the programs version:${a.id} and version:${b.id}.`,
    );

  const { problem, title, measure, parameters, limits } = a.id > b.id ? a : b;
  const entrants = [a, b].map(({ id, label, args, flags, env }) => ({
    program: `version:${id}`,
    label: `${label} (version ${id})`,
    args,
    flags,
    env,
  }));
  const warnings = [
    a.rules !== b.rules &&
      'The problem’s rules or its own programs changed between these two, so their scores may not compare.',
    a.measure.better !== b.measure.better &&
      `These two had opposite objectives. Here ${measure.better} scores are better, as for the later one.`,
    (a.limits.cpuMs !== b.limits.cpuMs || a.limits.memoryMb !== b.limits.memoryMb) && 'These two had different limits.',
  ].filter((warning) => warning !== false);
  // Tests that stopped coming once the result looked clear need the interval that allows for that.
  const sequential = [a, b].some(({ command }) => command === 'compare');
  const setup = { problem, title, entrants, measure, parameters, limits, warnings, sequential };
  return { setup: { ...setup, metric: 'cost', tests: rows.length }, rows, stopped: 'complete' };
}

export function noteVersion(version: string | number, note: string): void {
  using history = new RunHistory();
  history.setNote(version, checkedNote(note));
}

export function removeVersions(versions: readonly (string | number)[]): number[] {
  using history = new RunHistory();
  const ids = [...new Set(versions.map((version) => history.find(version).id))];
  for (const id of ids) history.remove(id);
  return ids;
}

/** Returns the files' names. It never writes over today's sources. */
export function saveSource(version: string | number, folder: string): string[] {
  using history = new RunHistory();
  const files = unpackBundle(history.bundle(history.find(version).sourceHash));
  makeFolder(folder);
  withUserPath(folder, 'write', () => {
    if (readdirSync(folder).length > 0)
      throw new UserError(`${folder} is not empty. Choose a new folder, or an empty one.`);
    writeBundle(files, folder);
  });
  return files.map(({ path }) => path);
}
