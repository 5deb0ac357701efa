import { z } from 'zod';
import { type Limits, limitsSchema, objectives, type RunResult, type Verdict } from '../run.ts';
import { clockSchema, momentSchema } from '../standings/clock.ts';
import type { Group, ScoredProblem, Team } from '../standings/facts.ts';
import { ruleNames } from '../standings/rules/index.ts';
import type { Subtask } from '../subtasks.ts';

/** A contest is addressed by its path, and opened on first use. */
export const inContest = z.object({ file: z.string().min(1) });
export const rowId = z.number().int().positive();
export const page = {
  offset: z.number().int().min(0).default(0),
  limit: z.number().int().min(1).max(1000).default(100),
};

export const settingsSchema = z.object({
  name: z.string().trim().min(1).max(200),
  rule: z.enum(ruleNames),
  counting: z.enum(['best', 'last']),
  penaltyMinutes: z.number().int().min(0).max(10_000),
  /** Null for a contest that is always open. */
  clock: clockSchema.nullable(),
  /** The ids of the allowed languages, `binary` among them. Null allows all. */
  languages: z.array(z.string()).min(1).nullable(),
  replayBudgetMb: z.number().min(0).max(1_048_576),
});
export type Settings = z.infer<typeof settingsSchema>;

export const defaultSettings: Omit<Settings, 'name'> = {
  rule: 'points',
  counting: 'best',
  penaltyMinutes: 20,
  clock: null,
  languages: null,
  replayBudgetMb: 500,
};

/** For each bot in a game of several players. */
export const usualGames = 40;

export const problemOptionsSchema = z.object({
  weight: z.number().min(0).max(1_000_000).optional(),
  limits: limitsSchema.partial().optional(),
  /** Generate the secret tests at this size. The default is `classroom`. */
  size: z.enum(['classroom', 'full']).optional(),
  /** The host's own test files and folders, in place of generated ones. */
  testPaths: z.array(z.string()).min(1).optional(),
  /** These two are for a game of several players: how many play a match, and how many games each bot is to have. */
  players: z.number().int().min(2).max(8).optional(),
  games: z.number().int().min(1).max(10_000).optional(),
});
export type ProblemOptions = z.infer<typeof problemOptionsSchema>;

/** `problem` is a game's id or a package's path. */
export const newProblemSchema = problemOptionsSchema.extend({
  problem: z.string(),
  /** These two are for outside tools: the seeds of its tests, such as `0..99`, and which way a score is better. */
  seeds: z.string().optional(),
  objective: z.enum(objectives).optional(),
});
export type NewProblem = z.infer<typeof newProblemSchema>;

export const newContestSchema = settingsSchema.partial().extend({
  problems: z.array(newProblemSchema).min(1),
  /** Random unless given. */
  seed: z.string().optional(),
  /** Bundled solvers, such as `ref:baseline`, that play as unranked pace-setters. */
  solvers: z.array(z.string()).optional(),
});
export type NewContest = z.infer<typeof newContestSchema>;

/** When a submission counts as made. */
export const submittedAt = momentSchema.optional();

export interface ContestProblem extends ScoredProblem {
  /** Whether its tests can be generated, and replaced by the host's own. */
  hasGenerator: boolean;
  /** It has an outside generator, which makes a final test's tests too. */
  takesSeeds?: boolean;
  /** How many may play a match, in a game of several players. */
  seats?: readonly [fewest: number, most: number];
  /** Its referee may keep a wall clock of its own. */
  wallClock?: boolean;
  /** The bundled solvers that play it. */
  solvers: string[];
  /** The built-in game's id, or null. */
  game: string | null;
  /** What a cost counts. */
  unit: string;
  /** Null for an imported problem that cannot be judged here. */
  limits: Limits | null;
  tests: { name: string; sample: boolean }[];
  /** Where the tests came from. */
  source: 'classroom' | 'full' | 'files' | null;
  /** How many submissions were judged with other tests or limits. */
  stale: number;
}

/** The submissions that are pending because the judge failed on them. */
export interface JudgeErrors {
  count: number;
  /** The commonest, each with a submission that met it. */
  causes: { submission: number; message: string }[];
}

export interface QueueState {
  /** `untrusted`: the file is from elsewhere, and none of its programs run until the queue is resumed. */
  state: 'idle' | 'judging' | 'paused' | 'untrusted';
  /** Submissions that are not yet judged, with those under way. */
  waiting: number;
  /** Submissions that have their result, and tests left that cannot change it. Those are played when nothing waits. */
  putOff: number;
  /** Progress since the queue was last empty. */
  runsDone: number;
  runsTotal: number;
  active: { submission: number; team: string; problem: string; runsDone: number; runsTotal: number }[];
  /** Why judging has stopped, such as a full disk. It goes on by itself once that has passed. */
  error: string | null;
  judgeErrors: JudgeErrors;
  /** Where bots play each other: the games that are known to be left, and those that ended in a judge error. */
  games?: {
    left: number;
    voided: number;
    cause: string;
    /** A problem whose bots lack opponents until the final, since too few are from before the freeze. */
    stranded?: string;
  };
}

export interface Overview {
  /** The file's real, absolute path. */
  file: string;
  /** What has last happened to the file while it was open. While it is `lost`, the contest takes no changes. */
  fileNotice?: { text: string; lost: boolean };
  readOnly: boolean;
  settings: Settings;
  problems: ContestProblem[];
  teams: Team[];
  groups: Group[];
  submissions: number;
  replayBytes: number;
  queue: QueueState;
}

export interface SubmissionSummary {
  id: number;
  team: string;
  teamName: string;
  problem: string;
  /** The program's name, and its language's id if that is known. */
  program: string;
  language: string | null;
  /** The moment of submitting, and the contest time of that. */
  at: number;
  time: number;
  /** False if it is ignored, or came before the start or after the end. */
  counts: boolean;
  ignored: boolean;
  state: 'waiting' | 'judging' | 'done' | 'cancelled';
  /** These two take an override into account. The points are unweighted, and against the field where that applies. */
  verdict: Verdict | null;
  points: number | null;
  stale: boolean;
  override: { verdict: Verdict; points: number; reason: string } | null;
  /** Another team handed in the same program. */
  identical: boolean;
  /** Tests that cannot change its place in the standings are still to be played. Its points may be null until then. */
  putOff: boolean;
}

export interface Run extends RunResult {
  /** Addresses the replay. */
  id: number;
  test: string;
  sample: boolean;
  hasReplay: boolean;
  judgedBy: string;
}

export interface JudgementSummary {
  id: number;
  state: 'waiting' | 'done' | 'cancelled';
  verdict: Verdict | null;
  points: number | null;
  finishedAt: number | null;
  rejudge: number | null;
  /** It is the one in force. */
  current: boolean;
}

export interface SubmissionDetail extends SubmissionSummary {
  /** The compiler's output, or the message of the first test that failed. */
  message: string;
  /** As the judge found them, whether or not the result is overridden. */
  subtasks: Subtask[];
  /** Every test in order, with its run once that is over. A run's points are against the field where that applies. */
  tests: { name: string; sample: boolean; run: Run | null; bestCost: number | null }[];
  /** The run of the first failure, or else of the worst test. */
  worstRun: number | null;
  /** Newest first. */
  judgements: JudgementSummary[];
  /** The team's submission to this problem before this one. */
  previous: number | null;
  /** The team's earlier submission of the same program, whose result it was given. */
  takenFrom: number | null;
  /** How many are ahead of it in the queue. */
  ahead: number | null;
  sameAs: { submission: number; teamName: string }[];
}

/** `setup` is settings, problems, teams and groups. Standings depend on it, `submissions` and `matches`. */
export type Topic =
  | 'setup'
  | 'submissions'
  | 'runs'
  | 'matches'
  | 'queue'
  | 'rejudges'
  | 'audit'
  | 'folder'
  | 'site'
  | 'trials'
  | 'visitors';
