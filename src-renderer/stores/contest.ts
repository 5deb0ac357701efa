import { computed, inject, watch, type InjectionKey } from 'vue';
import type { Topic } from '../../src-shared/contract/contest-types.ts';
import { useAsync, type AsyncState } from '../composables/async.ts';
import type { OpenContest } from './contests.ts';

export const contestKey: InjectionKey<OpenContest> = Symbol('contest');

/** The contest whose screen this component is part of. */
export function useContest(): OpenContest {
  const contest = inject(contestKey);
  if (!contest) throw new Error("useContest() works only inside a contest's screen.");
  return contest;
}

/** `useAsync` that loads again when one of the topics changes. A load under way ends first, so a slow one never starves. */
export function useLive<Data>(topics: Topic[], load: (signal: AbortSignal) => Promise<Data>): AsyncState<Data> {
  const { revisions } = useContest();
  const revision = computed(() => topics.reduce((sum, topic) => sum + (revisions[topic] ?? 0), 0));
  const state = useAsync(load);
  let loaded = revision.value;
  watch([revision, () => state.loading], () => {
    if (state.loading || loaded === revision.value) return;
    loaded = revision.value;
    void state.reload();
  });
  return state;
}

/** An id's title, for a problem of this contest. */
export function problemTitle({ overview }: OpenContest, id: string): string {
  return overview.problems.find((problem) => problem.id === id)?.title ?? id;
}

/** Whether this problem, or else any, has tests to judge with. An imported one has none. */
export function canJudge({ overview }: OpenContest, id?: string): boolean {
  return overview.problems.some((problem) => problem.limits !== null && (id === undefined || problem.id === id));
}
