import { existsSync } from 'node:fs';
import type { Overview } from '../../src-shared/contract/contest-types.ts';
import { Contest, type FolderWatch, overview, Scheduler } from '../contest/index.ts';
import type { Hosting } from '../site/index.ts';
import { contestPath, type Database } from '../store/index.ts';
import type { ApiContext } from './base.ts';

/** A contest that this process has open, with all that works on it in the background. */
export interface OpenContest {
  contest: Contest;
  judge: Scheduler;
  folder?: FolderWatch;
  hosting?: Hosting;
  /** Aborts when it closes. */
  closing: AbortController;
}

/** Any call that is about a contest. */
export interface Call {
  input: { file: string };
  context: ApiContext;
}

const opened = new Map<string, OpenContest>();

/** Opens it on first use. */
export function openContestAt(file: string, { executor }: ApiContext): OpenContest {
  const path = contestPath(file);
  let open = opened.get(path);
  if (!open) {
    const contest = new Contest(path);
    opened.set(path, (open = { contest, judge: new Scheduler(contest, executor), closing: new AbortController() }));
  }
  return open;
}

export const contestAt = (file: string, context: ApiContext): Contest => openContestAt(file, context).contest;
export const contestOf = ({ input, context }: Call): Contest => contestAt(input.file, context);
export const databaseOf = (call: Call): Database => contestOf(call).database;

export function overviewOf({ input, context }: Call): Overview {
  const { contest, judge } = openContestAt(input.file, context);
  return overview(contest, judge.state());
}

export async function closeContest(file: string): Promise<void> {
  const path = contestPath(file);
  const open = opened.get(path);
  if (!open) return;
  opened.delete(path);
  open.closing.abort();
  await Promise.all([open.folder?.stop(), open.hosting?.stop(), open.judge.stop()]);
  await open.contest.close();
}

/** Call it before the process ends, so that each contest is one plain file again. */
export async function closeContests(): Promise<void> {
  await Promise.all([...opened.keys()].map(closeContest));
}

/** Lets go of a contest whose file has been deleted, before another takes its path. */
export async function closeIfDeleted(file: string): Promise<void> {
  if (!existsSync(file)) await closeContest(file);
}
