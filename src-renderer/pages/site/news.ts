import { useLocalStorage } from '@vueuse/core';
import { computed, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { ReportSummary } from '../../../src-shared/contract/site-types.ts';
import { verdictNames } from '../../../src-shared/run.ts';
import { toast } from '../../composables/toast.ts';
import { live, titleOf } from './live.ts';

const readUpTo = useLocalStorage<Record<string, number>>('tiltyard-read', {});
const latestAnswer = (): number => Math.max(0, ...live.messages.map(({ answeredAt }) => answeredAt ?? 0));

export const unread = computed(() => {
  const mark = readUpTo.value[live.team?.id ?? ''] ?? 0;
  return live.messages.filter(({ answeredAt }) => answeredAt !== null && answeredAt > mark);
});

export function markRead(): void {
  if (live.team && unread.value.length > 0) readUpTo.value = { ...readUpTo.value, [live.team.id]: latestAnswer() };
}

export function placeText(ahead: number | null | undefined): string {
  if (ahead === null || ahead === undefined) return 'In the queue';
  return ahead === 0 ? 'Next in the queue' : `No. ${ahead + 1} in the queue`;
}

/** Where a submission that has no verdict stands. */
export function progressText({ id, state }: Pick<ReportSummary, 'id' | 'state'>): string {
  if (state === 'waiting') return placeText(live.ahead[id]);
  return state === 'judging' ? 'Being judged' : 'Not judged';
}

/** Tells of a verdict that arrives while the reader is looking at something else. */
export function useVerdictToasts(): void {
  const router = useRouter();
  watch(
    () => live.submissions,
    (submissions, before) => {
      for (const { id, problem, verdict } of submissions) {
        const path = `/results/${id}`;
        const isNew = before.some((old) => old.id === id && old.verdict !== verdict);
        if (!verdict || !isNew || [path, '/results'].includes(router.currentRoute.value.path)) continue;
        const show = verdict === 'AC' ? toast.success : toast.info;
        show(`${titleOf(problem)}: ${verdictNames[verdict]}`, { label: 'Show', run: () => router.push(path) });
      }
    },
  );
}
