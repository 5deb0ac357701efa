import { clamp, until, watchDebounced } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, reactive, ref, shallowRef, watchEffect, watchSyncEffect } from 'vue';
import { follow } from '../../src-shared/compare/follow.ts';
import { buildReport } from '../../src-shared/compare/report.ts';
import type { Comparison } from '../../src-shared/compare/types.ts';
import { objectiveOf } from '../../src-shared/run.ts';
import { api } from '../api.ts';
import { useAction, useAsync } from '../composables/async.ts';
import { addPrograms, type CompareForm, emptyForm, toRequest } from '../views/compare/form.ts';

/** It outlives its screen, so a comparison goes on, and is still there, after a look at a replay. */
export const useCompare = defineStore('compare', () => {
  const form = reactive<CompareForm>({ ...emptyForm(), ...JSON.parse(sessionStorage.getItem('compare') ?? '{}') });
  watchEffect(() => sessionStorage.setItem('compare', JSON.stringify(form)));
  const described = useAsync(async (signal) => {
    const { problem } = form;
    const offer = await api.problems.describe({ problem }, { signal });
    signal.throwIfAborted();
    // The number of players has a field of its own.
    const parameters = offer.parameters?.filter(({ name }) => !offer.players || name !== 'players') ?? null;
    form.ranges = Object.fromEntries(
      parameters?.map(({ name, usual }) => [name, form.ranges[name] ?? [...usual]]) ?? [],
    );
    form.players = offer.players && clamp(form.players ?? 0, ...offer.players);
    if (offer.players) form.metric = 'cost';
    else form.league = false;
    form.objective = offer.takesObjective ? (form.objective ?? 'max') : null;
    if (!offer.seeded) form.seeds = '';
    return { ...offer, parameters, problem };
  });
  /** What the chosen problem offers, once that is known. */
  const offer = computed(() => (described.data?.problem === form.problem ? described.data : undefined));
  // A league or a tuning from a terminal may leave the number open, and the form would then be one for a lone program.
  watchSyncEffect(() => (form.players ??= offer.value?.players?.[0] ?? null));
  const generated = computed(
    () => Boolean(offer.value?.parameters ?? offer.value?.seeded ?? offer.value?.players) && form.tests.length === 0,
  );
  const comparison = shallowRef<Comparison | null>(null);
  const waiting = ref<string | null>(null);
  /** Goes up with each comparison that starts. */
  const started = ref(0);

  /** Which pair of programs is on show. */
  const pair = ref(0);
  const request = computed(() => JSON.stringify(toRequest(form, generated.value)));
  const asked = ref('');
  /** The results are from the history, and were not played for the form. */
  const recalled = ref(false);
  /** The form no longer says what the results are of. */
  const edited = computed(() => comparison.value !== null && !recalled.value && asked.value !== request.value);

  const playing = useAction(
    async (signal) => {
      [comparison.value, asked.value, recalled.value] = [null, request.value, false];
      try {
        for await (const event of await api.compare.run(JSON.parse(asked.value), { signal })) {
          // At first, the last program against the first.
          if (event.type === 'start')
            [started.value, pair.value] = [started.value + 1, Math.max(0, event.setup.entrants.length - 2)];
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

  // Watching follows the form as it follows the files, also after a half-typed value that it had to refuse.
  const isWatching = (): boolean => playing.busy || (playing.error !== null && JSON.parse(asked.value).watch);
  watchDebounced(
    [request, () => described.loading],
    async () => {
      if (!isWatching() || !form.watch || form.league || described.loading || asked.value === request.value) return;
      playing.cancel();
      await until(() => playing.busy).toBe(false);
      if (form.programs.length > 0) await playing.run();
    },
    { debounce: 600 },
  );

  /** Shows two versions from the history, with the form ready to play them again. */
  async function recall(problem: string, kept: Comparison): Promise<void> {
    playing.cancel();
    await until(() => playing.busy).toBe(false);
    Object.assign(form, problem === form.problem ? {} : emptyForm(), {
      problem,
      programs: [],
      watch: false,
      league: false,
    });
    addPrograms(
      form,
      kept.setup.entrants.map(({ program }) => program),
    );
    if (form.objective !== null || !offer.value) form.objective = objectiveOf(kept.setup.measure);
    [comparison.value, recalled.value, pair.value, playing.error] = [kept, true, 0, null];
    started.value++;
  }

  const report = computed(() => comparison.value && buildReport(comparison.value));
  return {
    form,
    described,
    offer,
    generated,
    comparison,
    report,
    waiting,
    started,
    pair,
    edited,
    recalled,
    playing,
    recall,
  };
});
