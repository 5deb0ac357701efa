import { inject, type InjectionKey } from 'vue';
import type { Topic } from '../../src-shared/contract/contest-types.ts';
import { useRefreshed, type AsyncState } from '../composables/async.ts';
import type { OpenContest } from './contests.ts';

export const contestKey: InjectionKey<OpenContest> = Symbol('contest');

/** The contest whose screen this component is part of. */
export function useContest(): OpenContest {
  const contest = inject(contestKey);
  if (!contest) throw new Error("useContest() works only inside a contest's screen.");
  return contest;
}

/** `useAsync` that loads again when one of the topics changes. */
export function useLive<Data>(topics: Topic[], load: (signal: AbortSignal) => Promise<Data>): AsyncState<Data> {
  const { revisions } = useContest();
  return useRefreshed(() => topics.reduce((sum, topic) => sum + (revisions[topic] ?? 0), 0), load);
}

/** An id's title, for a problem of this contest. */
export function problemTitle({ overview }: OpenContest, id: string): string {
  return overview.problems.find((problem) => problem.id === id)?.title ?? id;
}

/** Whether this problem, or else any, has tests to judge with. An imported one has none. */
export function canJudge({ overview }: OpenContest, id?: string): boolean {
  return overview.problems.some((problem) => problem.limits !== null && (id === undefined || problem.id === id));
}
