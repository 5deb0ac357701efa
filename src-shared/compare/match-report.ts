// What a comparison tells where programs play each other.
import { counted, formatMs, formatNumber } from '../format.ts';
import { isFault, type PlayedGame, ratedMatch } from '../ratings/game.ts';
import { bestSeat, gamesIn, noScore, outcomeAt, type Score, shareOf } from '../ratings/index.ts';
import { faultWords, formatScore, formatShare, type Trouble } from '../ratings/words.ts';
import { gamesWith, scoreIn } from './line-ups.ts';
import { formatLead } from './match-pair.ts';
import type { Report } from './report.ts';
import type { TextTable } from './tables.ts';
import type { Row, Setup } from './types.ts';

export const gamesOn = (rows: readonly Row[]): NonNullable<Row['games']> => rows.flatMap(({ games = [] }) => games);

/** The labels of all who play, by the numbers that the games know them by. */
export const botLabels = ({ entries, match }: Report): string[] =>
  [...entries, ...(match?.opponents ?? [])].map(({ label }) => label);

/** One for each game in which the bot faulted, however many seats it had. */
const faultsOf = (games: readonly PlayedGame<number>[], bot: number): Trouble[] =>
  games.flatMap(({ test, players }) => {
    const fault = players.find((seat) => seat.bot === bot && isFault(seat));
    return fault ? { test, ...fault } : [];
  });

/** One result for each game, as in a league's table. */
function resultsOf(games: readonly PlayedGame<number>[], bot: number): Score {
  const score = noScore();
  for (const { players, ranks } of gamesWith(games, bot).flatMap((game) => ratedMatch(game, game.test) ?? []))
    score[outcomeAt(players, ranks, bestSeat(players, ranks, bot))]++;
  return score;
}

/** Over the tests that count for all, so that the rows can be compared. */
export function scoreTable({ entries, tests }: Report): TextTable {
  const games = gamesOn(tests.filter(({ runs }) => runs.every(({ verdict }) => verdict !== 'JE')));
  return {
    titles: ['program', '>share of wins', '>games', '>won–drawn–lost', '>faults', '>most CPU'],
    rows: entries.map(({ label, maxCpuMs }, bot) => {
      const [share, results] = [shareOf(scoreIn(games, bot)), resultsOf(games, bot)];
      return [
        label,
        share === null ? '-' : formatShare(share),
        formatNumber(gamesIn(results)),
        formatScore(results),
        formatNumber(faultsOf(games, bot).length),
        formatMs(maxCpuMs),
      ];
    }),
  };
}

export function leadTable(report: Report): TextTable {
  const { pairs, entries, match } = report;
  const figure = match?.opponents.length ? 'lead' : 'share of wins';
  return {
    titles: ['program', 'against', '>tests ahead', '>level', '>behind', `${figure} (95% interval)`],
    rows: pairs.map(({ aIndex, bIndex, wins, ties, losses, lead }) => [
      entries[bIndex].label,
      entries[aIndex].label,
      ...[wins, ties, losses].map((count) => formatNumber(count)),
      lead ? formatLead(lead, report) : '-',
    ]),
  };
}

export function matchSentence({ players, opponents }: NonNullable<Setup['match']>): string {
  const whom = opponents.length > 0 ? `against ${opponents.map(({ label }) => label).join(', ')}` : 'head to head';
  const counting =
    players > 2
      ? 'First place wins a game. The share of wins also counts lower places: a win for each rival outranked, and half for a tie.'
      : 'A draw counts as half a win.';
  return `Each test is played from every seat, with ${players} players, ${whom}. ${counting}`;
}

/** Empty unless an opponent failed in every game that counts. All beat it alike, so they look stronger and closer than they are. */
export function forfeitWarning({
  entries,
  match,
  tests,
}: Pick<Report, 'match' | 'tests'> & { entries: readonly unknown[] }): string {
  const broken = (match?.opponents ?? []).filter((_, at) => {
    const seats = gamesOn(tests).flatMap(({ players }) => players.filter(({ bot }) => bot === entries.length + at));
    return seats.some(isFault) && !seats.some(({ verdict }) => verdict === 'AC');
  });
  if (broken.length === 0) return '';
  const who = `The ${broken.length > 1 ? 'opponents' : 'opponent'} ${broken.map(({ label }) => label).join(', ')}`;
  return `${who} failed in every game, so these figures count wins by forfeit and are no fair measure.`;
}

/** A line for each player that faulted, be it an opponent, and one for the judge. */
export function faultLines(report: Report): string[] {
  const games = gamesOn(report.tests);
  const ofBots = botLabels(report).flatMap((label, bot) => {
    const faults = faultsOf(games, bot);
    if (faults.length === 0) return [];
    const { title, detail } = faultWords(label, faults[0], faults.length, gamesWith(games, bot).length);
    return `${title} ${detail}`;
  });
  const spoilt = report.tests.flatMap(({ test, runs }) => {
    const run = runs.find(({ verdict }) => verdict === 'JE');
    return run ? `${test}: ${run.message}` : [];
  });
  if (spoilt.length === 0) return ofBots;
  const count = counted(spoilt.length, 'test does', 'tests do');
  return [...ofBots, `${count} not count, since the referee or the judge failed. The first is ${spoilt[0]}`];
}
