import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { counted } from '../format.ts';
import type { Rating, Score } from '../ratings/index.ts';
import type { Verdict } from '../run.ts';
import type { TeamStatus } from '../standings/facts.ts';
import type { LadderProgress } from '../standings/table.ts';
import { inContest, page } from './contest-types.ts';

export const wallClockWords = (title: string): string =>
  `The referee of ${title} may keep a wall clock of its own, by which a busy machine can forfeit a bot. Keep this machine quiet while games are played.`;

export const replacedWords = (games: number): string =>
  `The ratings include ${counted(games, 'game')} against bots that have since been replaced, which the cross table leaves out.`;

/** A team's bot. Its `share` is that against the contest's field, and so its points over 100. */
export interface LadderRow extends Omit<Rating, 'bot'> {
  team: string;
  /** The team's name. */
  label: string;
  status: TeamStatus;
  submission: number;
  points: number | null;
}

export interface LadderTable {
  problem: string;
  title: string;
  players: number;
  progress: LadderProgress;
  /** Best first. */
  rows: LadderRow[];
  /** How each row's bot fared against each other's. */
  cross: Score[][];
  /** How many of the games that count had a bot that has since been replaced. The cross table has no place for it. */
  withReplaced: number;
}

/** A game as one reader may see it. */
export interface ShownGame {
  /** Addresses its replay. */
  id: number;
  test: string;
  final: boolean;
  hasReplay: boolean;
  /** In seat order. `label` is the team's name. After a judge error, there are no ranks. */
  players: { team: string; label: string; rank: number | null; verdict: Verdict; message: string }[];
}

/** Without a problem, it is the contest's first game of several players. */
const ofLadder = z.object({ problem: z.string().optional(), public: z.boolean().optional() });
export type LadderChoice = z.infer<typeof ofLadder>;

const gameFilter = ofLadder.extend({
  /** These two are teams' ids. */
  team: z.string().optional(),
  against: z.string().optional(),
  submission: z.number().int().optional(),
  /** Only those that the table rests on, and of the two teams only the bots that it shows. */
  counted: z.boolean().optional(),
  ...page,
});
export type GameFilter = Partial<z.infer<typeof gameFilter>>;

export const contestLadderContract = {
  table: oc.input(ofLadder.extend(inContest.shape)).output(type<LadderTable>()),
  /** Newest first. */
  games: oc.input(gameFilter.extend(inContest.shape)).output(type<{ total: number; rows: ShownGame[] }>()),
  /** In a contest without a clock. One with a clock plays its final by itself, at its end. */
  playFinal: oc.input(inContest).output(z.void()),
};

export const strandedWords = (title: string): string =>
  `In the freeze, bots meet only those from before it, and ${title} has too few. So teams go without games until the final.`;

/** The middle one of a problem's solvers, against which both weak and strong bots learn something. */
export const paceSetterAmong = (solvers: readonly string[]): string | undefined => solvers[solvers.length >> 1];

export const replayingWords = (bots: number): string =>
  `Applying it has ${counted(bots, 'bot')} play ${bots === 1 ? 'its' : 'their'} games again. That may change the places, and is not shown here.`;
