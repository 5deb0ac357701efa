import type { Entrant } from '../compare/types.ts';
import type { LeagueRequest } from '../contract/league.ts';
import type { PlayedGame } from '../ratings/game.ts';

export interface LeagueBot extends Entrant {
  /** Equal for programs that play alike, whatever their files are called. A rebuilt binary has another. */
  id: string;
}

export interface LeagueGame extends PlayedGame<string> {
  /** How often these bots had met before. */
  round: number;
  testHash: string;
  /** What lay beside its referee at the time. */
  folder?: string;
}

export interface LeagueSetup {
  id: number;
  problem: string;
  title: string;
  /** How many play in each game. */
  players: number;
  bots: LeagueBot[];
  /** What to ask for, to get these bots again. */
  programs: LeagueRequest['programs'];
  /** How many games there will be in all. It rises when a bot joins late. */
  target: number;
  warnings: string[];
}

/** What became of a program that asked to join. `message` says why it has not. */
export interface JoinAnswer {
  outcome: 'joined' | 'present' | 'refused';
  message: string;
}

/** `failing`: the judge failed in so many games in a row that there was no use in going on. */
export type LeagueStop = 'complete' | 'interrupted' | 'failing';

/** A `setup` comes first, and again whenever a bot joins. */
export type LeagueEvent =
  { type: 'setup'; setup: LeagueSetup } | { type: 'games'; games: LeagueGame[] } | { type: 'end'; stopped: LeagueStop };

/** A league as far as it has come. */
export interface League {
  setup: LeagueSetup;
  games: LeagueGame[];
  /** Null while it runs. */
  stopped: LeagueStop | null;
}

/** The league after one more event. */
export function followLeague(league: League | null, event: LeagueEvent): League | null {
  if (event.type === 'setup') return { games: [], stopped: null, ...league, setup: event.setup };
  if (!league) return null;
  return event.type === 'end'
    ? { ...league, stopped: event.stopped }
    : { ...league, games: league.games.concat(event.games) };
}
