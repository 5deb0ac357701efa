import { eventIterator, oc, type } from '@orpc/contract';
import { z } from 'zod';
import type { JoinAnswer, LeagueEvent } from '../league/types.ts';
import { compareRequestSchema, maxTests } from './compare.ts';

export const [maxBots, maxGames] = [500, maxTests];
/** Unless the user says how many games to play, each bot gets about so many. */
export const usualGamesEach = 100;

const program = compareRequestSchema.shape.programs.element;

const leagueRequestSchema = compareRequestSchema
  .pick({ problem: true, tests: true, seed: true, players: true, limits: true, portable: true, watch: true })
  .extend({
    programs: z.array(program).min(1).max(maxBots),
    /** In all, with those that are kept from before. */
    games: z.number().int().min(1).max(maxGames).optional(),
  });
export type LeagueRequest = z.output<typeof leagueRequestSchema>;

/** A league whose games are kept. Asking for it again goes on where it stopped. */
export interface KeptLeague {
  id: number;
  request: LeagueRequest;
  games: number;
  target: number;
  playedAt: number;
}

export const leagueContract = {
  /** `fresh` forgets this league's games, and takes over none from another. */
  run: oc
    .input(z.object({ request: leagueRequestSchema, fresh: z.boolean().default(false) }))
    .output(eventIterator(type<LeagueEvent>())),
  /** Adds programs to a league that is being played. */
  join: oc
    .input(z.object({ league: z.number().int(), programs: z.array(program).max(maxBots) }))
    .output(type<JoinAnswer[]>()),
  /** The latest first. */
  list: oc.output(type<KeptLeague[]>()),
  remove: oc.input(z.object({ league: z.number().int() })),
};
