import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef } from 'vue';
import { follow } from '../../src-shared/compare/follow.ts';
import { buildReport } from '../../src-shared/compare/report.ts';
import type { Comparison } from '../../src-shared/compare/types.ts';
import { api } from '../api.ts';
import { useAction, useAsync } from '../composables/async.ts';
import { emptyForm, toRequest } from '../views/compare/form.ts';

/** It outlives its screen, so a comparison goes on, and is still there, after a look at a replay. */
export const useCompare = defineStore('compare', () => {
  const form = reactive(emptyForm());
  const described = useAsync(async (signal) => {
    const { problem } = form;
    const offer = await api.problems.describe({ problem }, { signal });
    signal.throwIfAborted();
    form.ranges = Object.fromEntries(offer.parameters?.map(({ name, usual }) => [name, [...usual]]) ?? []);
    return { ...offer, problem };
  });
  /** What the chosen problem offers, once that is known. */
  const offer = computed(() => (described.data?.problem === form.problem ? described.data : undefined));
  const generated = computed(() => Boolean(offer.value?.parameters) && form.tests.length === 0);
  const comparison = shallowRef<Comparison | null>(null);
  const waiting = ref<string | null>(null);
  /** Goes up with each comparison that starts. */
  const started = ref(0);

  const playing = useAction(
    async (signal) => {
      comparison.value = null;
      try {
        for await (const event of await api.compare.run(toRequest(form, generated.value), { signal })) {
          if (event.type === 'start') started.value++;
          waiting.value = event.type === 'waiting' ? event.message : null;
          comparison.value = follow(comparison.value, event);
        }
      } finally {
        waiting.value = null;
        if (comparison.value?.stopped === null)
          comparison.value = follow(comparison.value, { type: 'end', stopped: 'interrupted' });
      }
    },
    { inline: true },
  );

  const report = computed(() => comparison.value && buildReport(comparison.value));
  return { form, described, offer, generated, comparison, report, waiting, started, playing };
});
