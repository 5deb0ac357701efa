import { z } from 'zod';
import type { ShownGame } from './contest-ladder.ts';
import type { Limits, RunResult, Verdict } from '../run.ts';
import type { Clock } from '../standings/clock.ts';
import type { Group, Team } from '../standings/facts.ts';
import type { RuleName } from '../standings/rules/index.ts';
import type { ProblemStatistics, Standings } from '../standings/table.ts';
import type { Statement } from '../statement.ts';
import type { Subtask } from '../subtasks.ts';

const megabyte = 1024 * 1024;

/** Each is for one team, unless it says otherwise. */
export const siteLimits = {
  programBytes: 16 * megabyte,
  programFiles: 100,
  testBytes: megabyte,
  /** All of its submissions together. */
  storedBytes: 256 * megabyte,
  submissionsPerMinute: 10,
  /** Of more than 64 KB. */
  uploadsAtOnce: 4,
  trialsKept: 10,
  unansweredQuestions: 5,
  messageLength: 2000,
  nameLength: 60,
  /** Browsers that are signed in. One more signs the oldest out. */
  sessions: 20,
  /** A team's, or else an address's. */
  requestsPerTenSeconds: 300,
  streams: 100,
  /** From one address. */
  registrationsPerTenMinutes: 50,
  /** Registration closes at this many in the contest. */
  teams: 2000,
};

/** What secret tests tell a team: only the submission's result, each test's verdict and points, or its cost too. */
export const feedbackLevels = ['result', 'tests', 'costs'] as const;
export type FeedbackLevel = (typeof feedbackLevels)[number];
export const usualFeedback: FeedbackLevel = 'tests';

/** What going from one level to another gives away, if anything. */
export function feedbackDanger(from: FeedbackLevel, to: FeedbackLevel): string | false {
  if (feedbackLevels.indexOf(to) <= feedbackLevels.indexOf(from)) return false;
  const told = to === 'costs' ? 'verdict, points and cost' : 'verdict and points';
  return `This would show teams their ${told} on each secret test, also for what they have sent already.`;
}

export const siteSettingsSchema = z.object({
  registration: z.boolean(),
  feedback: z.enum(feedbackLevels),
  /** With null, they are on where programs are isolated. */
  trials: z.boolean().nullable(),
  /** Everyone may see every test and replay. It is in force only while the contest is over and not frozen. */
  replaysOpen: z.boolean(),
});
export type SiteSettings = z.infer<typeof siteSettingsSchema>;

export const messageText = z.string().trim().min(1).max(siteLimits.messageLength);

export interface PublicProblem {
  id: string;
  title: string;
  weight: number;
  /** What a cost counts. */
  unit: string;
  /** Null if it cannot be judged here. */
  limits: Limits | null;
}

/** What anyone may know of the contest, apart from its leaderboard. */
export interface Lobby {
  /** Tells this contest from others that are served at the same address. */
  id: string;
  name: string;
  rule: RuleName;
  clock: Clock | null;
  started: boolean;
  /** None before the start. */
  problems: PublicProblem[];
  groups: Group[];
  registration: boolean;
  trials: boolean;
  replaysOpen: boolean;
}

export interface PublicBoard {
  standings: Standings;
  statistics: ProblemStatistics[];
}

export interface ProblemSheet {
  statement: Statement;
  /** `text` is the test's input, unless that is too long to show. */
  samples: { name: string; text: string | null }[];
  kits: { language: string; name: string; file: string; source: string }[];
  attachments: { name: string; bytes: number }[];
  /** Where answers are handed in, and no program: what their files should be called. */
  answerFiles: string[] | null;
  /** Only in a game of several players: the bundled solvers that a trial run can play. */
  opponents?: string[];
}

export interface OfferedLanguage {
  id: string;
  name: string;
  extension: string;
  version: string | null;
  compile: string | null;
  run: string;
}

export interface ReportSummary {
  id: number;
  problem: string;
  program: string;
  /** Contest time. */
  time: number;
  state: 'waiting' | 'judging' | 'done' | 'cancelled';
  /** How many of its tests have been played. */
  played: number;
  verdict: Verdict | null;
  points: number | null;
  /** Tests that cannot change its result are still to be played. */
  putOff: boolean;
  counts: boolean;
  overridden: boolean;
  /** Only in a game of several players. A bot that is `out` failed its check or does not count, and has no games. */
  bot?: {
    state: 'playing' | 'replaced' | 'out';
    games: number;
    provisional: boolean;
    /** No other team has a bot that it may meet now. */
    alone: boolean;
    /** Only in the freeze: whether the bot came before it or within it, or else that the contest is over. */
    freeze?: 'earlier' | 'within' | 'ended';
  };
}

/** What is withheld, or not yet known, is null. */
export interface TestReport {
  /** Addresses its replay, with the submission's id. */
  position: number;
  name: string;
  sample: boolean;
  verdict: Verdict | null;
  points: number | null;
  cost: number | null;
  cpuMs: number | null;
  /** The judge's own message, or for a secret test a hint that depends on nothing but the verdict. */
  message: string;
  hasReplay: boolean;
}

export interface Report extends ReportSummary {
  teamName: string;
  /** The compiler's output, or a hint. */
  message: string;
  /** What to change, where the source alone shows it. */
  advice: string;
  subtasks: Subtask[];
  tests: TestReport[];
  /** A bot's games against other teams, newest first. A game's id addresses its replay, as a test's position does. */
  games?: ShownGame[];
}

export interface Trial {
  id: number;
  problem: string;
  program: string;
  test: string;
  /** How many wait in front of it. Null once it is over. */
  ahead: number | null;
  result: RunResult | null;
  hasReplay: boolean;
  /** The bundled solver that it plays. */
  opponent?: string;
}

/** An announcement has no question. */
export interface Message {
  id: number;
  problem: string | null;
  question: string | null;
  askedAt: number | null;
  answer: string | null;
  answeredAt: number | null;
  toAll: boolean;
}

/** All that a caller's page keeps up to date. The lists are the caller's own, newest first. */
export interface Live {
  lobby: Lobby;
  /** Changes exactly when the public leaderboard does. */
  boardTag: string;
  team: Pick<Team, 'id' | 'name' | 'status'> | null;
  submissions: ReportSummary[];
  /** How many wait in front of each waiting submission, by its id. It is empty in the freeze. */
  ahead: Record<number, number>;
  trials: Trial[];
  messages: Message[];
}

/** The parts that have changed, and the host's clock. */
export type Pulse = Partial<Live> & { now: number };

/** A pulse comes at least this often. */
export const heartbeatMs = 10_000;
