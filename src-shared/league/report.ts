import type { TextTable } from '../compare/tables.ts';
import type { LeagueRequest } from '../contract/league.ts';
import { counted, fileName, formatNumber } from '../format.ts';
import { isFault, ratedMatch } from '../ratings/game.ts';
import { crossTable, gamesIn, rate, type Rating, type Score } from '../ratings/index.ts';
import {
  faultWords,
  firstCase,
  formatBounds,
  formatElo,
  formatScore,
  formatShare,
  type Trouble,
} from '../ratings/words.ts';
import type { League, LeagueGame, LeagueStop } from './types.ts';

export interface LeagueRow extends Rating {
  program: string;
  label: string;
  firstFault: Trouble | null;
}

export interface LeagueReport {
  problem: string;
  players: number;
  stopped: LeagueStop | null;
  isolated: boolean;
  /** The games that count, those of them that were kept from before, and how many there are to be. */
  games: number;
  kept: number;
  target: number;
  /** The games that count for no one, and what went wrong in the first that the judge was at fault in. */
  uncounted: number;
  judgeError: Trouble | null;
  /** Best first. */
  rows: LeagueRow[];
  /** How each row's bot fared against each other's. */
  cross: Score[][];
  warnings: string[];
}

export function leagueReport({ setup, games, stopped }: League): LeagueReport {
  const matches = games.flatMap((game) => ratedMatch(game, game.testHash) ?? []);
  const firstFaults = new Map<string, Trouble>();
  let judgeError: Trouble | null = null;
  for (const { test, players } of games)
    for (const { bot, verdict, message } of players) {
      if (verdict === 'JE') judgeError ??= { test, verdict, message };
      else if (isFault({ verdict }) && !firstFaults.has(bot)) firstFaults.set(bot, { test, verdict, message });
    }
  const places = new Map(setup.bots.map(({ id }, place) => [id, place]));
  const placeOf = ({ bot }: Rating): number => places.get(bot) ?? 0;
  const rows = rate(places.keys(), matches)
    .sort((a, b) => a.rank - b.rank || placeOf(a) - placeOf(b))
    .map((row): LeagueRow => {
      const { program, label } = setup.bots[placeOf(row)];
      const { rank, ...figures } = row;
      return { rank, program, label, ...figures, firstFault: firstFaults.get(row.bot) ?? null };
    });
  const order = rows.map(({ bot }) => bot);
  return {
    ...{ problem: setup.problem, players: setup.players, stopped, isolated: games.every(({ isolated }) => isolated) },
    ...{ games: matches.length, kept: games.filter(({ cached }) => cached).length, target: setup.target },
    ...{ uncounted: games.length - matches.length, judgeError },
    ...{ rows, cross: crossTable(order, matches), warnings: setup.warnings },
  };
}

/** The games that all of these bots were in, with the seatings of one test together. */
export function gamesOf(games: readonly LeagueGame[], bots: readonly string[]): LeagueGame[] {
  const theirs = games.filter(({ players }) => bots.every((wanted) => players.some(({ bot }) => bot === wanted)));
  return [...Map.groupBy(theirs, ({ testHash }) => testHash).values()].flat();
}

export function ratingTable({ rows }: LeagueReport): TextTable {
  return {
    titles: ['>rank', 'program', '>rating', '95% interval', '>expected', '>games', '>won–drawn–lost', '>faults'],
    rows: rows.map((row) => [
      row.games > 0 ? String(row.rank) : '-',
      row.label,
      ...(row.games > 0 ? [formatElo(row.rating), formatBounds(row), formatShare(row.share)] : ['-', '-', '-']),
      formatNumber(row.games),
      formatScore(row),
      formatNumber(row.faults),
    ]),
  };
}

/** Its columns are numbered as its rows are. */
export function crossText({ rows, cross }: LeagueReport): TextTable {
  return {
    titles: ['>', 'row against column', ...rows.map((_, place) => `>${place + 1}`)],
    rows: rows.map(({ label }, place) => [
      String(place + 1),
      label,
      ...cross[place].map((score) => (gamesIn(score) > 0 ? formatScore(score) : '-')),
    ]),
  };
}

/** For each bot that faulted, and for the judge: what happened, and the first case of it. */
export function troublesOf(report: LeagueReport): { bot: string | null; title: string; detail: string }[] {
  const { rows, judgeError, uncounted } = report;
  const ofBots = rows.flatMap(({ bot, label, faults, games, firstFault }) =>
    firstFault ? { bot, ...faultWords(label, firstFault, faults, games) } : [],
  );
  if (!judgeError) return ofBots;
  const title = `${counted(uncounted, 'game counts', 'games count')} for no one, since the referee or the judge failed.`;
  return [...ofBots, { bot: null, title, detail: firstCase(judgeError) }];
}

export function leagueSentence({ stopped, games, kept, target, players }: LeagueReport): string {
  const played = `${games === target ? '' : `${formatNumber(games)} of `}${counted(target, 'game')} of ${players} players`;
  const opening = { complete: 'Played', interrupted: 'Stopped after', failing: 'The judge keeps failing. Played' };
  const earlier = kept > 0 ? ` ${counted(kept, 'game was', 'games were')} kept from before.` : '';
  return `${opening[stopped ?? 'complete']} ${played}.${earlier}`;
}

/** Enough of a kept league's bots to know it by. */
export function botsInBrief({ programs }: Pick<LeagueRequest, 'programs'>): string {
  const named = programs.slice(0, 4).map(({ name, program }) => name || fileName(program));
  const more = programs.length - named.length;
  return `${named.join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}
