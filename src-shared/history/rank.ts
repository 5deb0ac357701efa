import { Bests } from '../compare/bests.ts';
import { bandsOf } from '../compare/details.ts';
import { scoredValue } from '../compare/ranking.ts';
import { UserError } from '../errors.ts';
import { counted } from '../format.ts';
import type { Costs } from '../standings/field.ts';
import { inNaturalOrder } from '../text.ts';
import type { History, HistoryView, KeptScore, Version, VersionRow } from './types.ts';

const maxNamedBands = 8;

const valueOf = (score: KeptScore): number | null => scoredValue({ ...score, cpuMs: 0 }, 'cost');
const costsOf = (scores: readonly KeptScore[]): Costs => ({
  tests: scores.map(({ test }) => test),
  costs: scores.map(valueOf),
});

/** A run that did not write the figure, such as one that crashed, takes the latest that any run wrote on its test. */
function split(scores: readonly KeptScore[], name: string): { range: string; items: KeptScore[] }[] {
  const has = ({ figures }: KeptScore): boolean => Object.hasOwn(figures, name);
  const latest = new Map(scores.filter(has).map(({ test, figures }) => [test, figures[name]]));
  const figureOf = (score: KeptScore): number | string | undefined =>
    has(score) ? score.figures[name] : latest.get(score.test);
  const {
    number = [],
    string = [],
    undefined: without = [],
  } = Object.groupBy(scores, (score) => typeof figureOf(score));
  const named = [...Map.groupBy(string, (score) => String(figureOf(score)))].sort(([a], [b]) => inNaturalOrder(a, b));
  return [
    ...bandsOf(number, (score) => Number(figureOf(score))),
    ...named.slice(0, maxNamedBands).map(([range, items]) => ({ range, items })),
    { range: 'others', items: named.slice(maxNamedBands).flatMap(([, items]) => items) },
    { range: 'not given', items: without },
  ].filter(({ items }) => items.length > 0);
}

/** On a test that one version alone played, it is the best whatever it does, so such a test is left out. */
function testsThatCount(scores: readonly KeptScore[], on: number | undefined): Set<string> {
  if (on !== undefined) return new Set(scores.filter(({ version }) => version === on).map(({ test }) => test));
  const byTest = Map.groupBy(scores, ({ test }) => test);
  const shared = [...byTest].filter(([, runs]) => runs.length > 1).map(([test]) => test);
  return new Set(shared.length > 0 ? shared : byTest.keys());
}

/** Scores each version, the oldest of which is given first, against the best result on each test. */
export function rankVersions(
  versions: readonly Version[],
  kept: readonly KeptScore[],
  view: HistoryView = {},
): History {
  const { by, on, all } = view;
  const model = on === undefined ? versions.at(-1) : versions.find(({ id }) => id === on);
  if (!model && on !== undefined)
    throw new UserError(`This problem has no version ${on}. Choose one from its history.`);
  if (!model) return { versions: [], figures: [], bands: [], best: [], warnings: [] };

  const alike = new Set(versions.filter(({ rules }) => all || rules === model.rules).map(({ id }) => id));
  const scores = kept.filter(({ version }) => alike.has(version));
  const figures = [...new Set(scores.flatMap((score) => Object.keys(score.figures)))];
  const figure =
    by && (figures.find((name) => name === by) ?? figures.find((name) => name.toLowerCase() === by.toLowerCase()));
  if (by && !figure) {
    const known = figures.length > 0 ? `Choose among ${figures.join(', ')}, or have` : 'Have';
    throw new UserError(
      `No test or run has a figure ${by}. ${known} the program write "[DATA] ${by} = …" on standard error.`,
    );
  }

  const bests = new Bests(model.measure.better);
  const holders = new Map<string, KeptScore>();
  for (const score of scores) if (bests.add(score.test, valueOf(score))) holders.set(score.test, score);
  const tests = testsThatCount(scores, on);
  const counting = scores.filter(({ test }) => tests.has(test));
  const byVersion = (list: readonly KeptScore[]): Map<number, KeptScore[]> =>
    Map.groupBy(list, ({ version }) => version);
  const [played, own] = [byVersion(kept), byVersion(counting)];
  const bands = figure ? split(counting, figure).map(({ range, items }) => ({ range, own: byVersion(items) })) : [];

  function whyUnranked({ id, planned = 0 }: Version, count: number): string | undefined {
    if (!alike.has(id)) return 'scored by other rules';
    if (on !== undefined && count < tests.size) return `lacks ${counted(tests.size - count, 'test')}`;
    // A trial that a script pruned would else lead the table on one lucky test.
    if (on === undefined && (played.get(id)?.length ?? 0) < planned / 2) return 'unfinished';
    return count === 0 ? 'shares no test' : undefined;
  }

  const rows = versions.map((version): VersionRow => {
    const runs = own.get(version.id) ?? [];
    const unranked = whyUnranked(version, runs.length);
    const share = (some?: KeptScore[]): number | null => (some && !unranked ? bests.share(costsOf(some)) : null);
    const costs = runs.flatMap(({ verdict, cost }) => (verdict === 'AC' ? (cost ?? []) : []));
    return {
      ...version,
      rank: null,
      relative: share(runs),
      unranked,
      tests: played.get(version.id)?.length ?? 0,
      counted: runs.length,
      failed: runs.filter(({ verdict }) => verdict !== 'AC').length,
      bests: runs.filter((run) => bests.isBest(run.test, valueOf(run))).length,
      meanCost: costs.length > 0 ? costs.reduce((sum, cost) => sum + cost) / costs.length : null,
      bands: bands.map((band) => share(band.own.get(version.id))),
    };
  });
  rows.sort((one, other) => (other.relative ?? -1) - (one.relative ?? -1) || other.id - one.id);
  const ranked = rows.filter(({ relative }) => relative !== null);
  // The order in which runs ended changes the last digits of a mean.
  for (const row of ranked)
    row.rank = 1 + ranked.findIndex(({ relative }) => Number(relative) - Number(row.relative) < 1e-9);

  const others = versions.length - alike.size;
  const contrary = versions.filter(
    ({ id, measure }) => alike.has(id) && measure.better !== model.measure.better,
  ).length;
  return {
    versions: rows,
    figures,
    bands: bands.map(({ range }) => `${figure} ${range}`),
    best: [...holders.values()]
      .map(({ name, cost, version }) => ({ test: name, cost, version }))
      .sort((one, other) => inNaturalOrder(one.test, other.test)),
    warnings: [
      ranked.some((row) => row.counted < tests.size) &&
        'They did not all play the same tests, so the order is rough. Rank them on the tests of one version to be sure.',
      others > 0 &&
        `The problem’s rules or its own programs were different for ${counted(others, 'version')}, whose scores may mean something else.`,
      contrary > 0 &&
        `Here ${model.measure.better} scores are better, as for version ${model.id}, but ${counted(contrary, 'version')} had the opposite objective. Rank them on the tests of one of those to turn it round.`,
      new Set(ranked.map(({ limits }) => `${limits.cpuMs} ${limits.memoryMb}`)).size > 1 &&
        'They did not all have the same limits.',
    ].filter((warning) => warning !== false),
  };
}
