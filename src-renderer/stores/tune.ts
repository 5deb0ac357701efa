import { defineStore } from 'pinia';
import { computed, reactive, shallowRef, watchEffect } from 'vue';
import type { TuneRequest } from '../../src-shared/contract/tune.ts';
import type { TuneReport } from '../../src-shared/tune/report.ts';
import { api } from '../api.ts';
import { useAction, useAsync } from '../composables/async.ts';
import { toRequest } from '../views/compare/form.ts';
import {
  emptyTuneForm,
  fillCompareForm,
  toTuneRequest,
  type TuneForm,
  tuneFormOf,
} from '../views/compare/tune/form.ts';
import { useCompare } from './compare.ts';

/** It outlives its screen, so a tuning goes on during a look at another. The problem and the tests are Compare's. */
export const useTune = defineStore('tune', () => {
  const compare = useCompare();
  const form = reactive<TuneForm>({ ...emptyTuneForm(), ...JSON.parse(sessionStorage.getItem('tune') ?? '{}') });
  watchEffect(() => sessionStorage.setItem('tune', JSON.stringify(form)));
  const kept = useAsync((signal) => api.tune.list(undefined, { signal }));
  const report = shallowRef<TuneReport | null>(null);
  /** What the report is of. */
  const asked = shallowRef<TuneRequest | null>(null);

  const request = computed(() => JSON.stringify(toTuneRequest(form, toRequest(compare.form, compare.generated))));
  const formWhenAsked = shallowRef<string | null>(null);
  const edited = computed(() => formWhenAsked.value !== null && formWhenAsked.value !== request.value);

  const playing = useAction(
    async (signal, wanted: TuneRequest, fresh: boolean) => {
      [report.value, asked.value] = [null, wanted];
      try {
        for await (const next of await api.tune.run({ request: wanted, fresh }, { signal })) report.value = next;
      } finally {
        void kept.reload();
      }
    },
    { inline: true },
  );

  function start(): Promise<void> {
    formWhenAsked.value = request.value;
    return playing.run(JSON.parse(request.value), false);
  }

  /** Goes on with a tuning from before, or shows it if it was finished. */
  function open(earlier: TuneRequest): Promise<void> {
    Object.assign(form, tuneFormOf(earlier));
    fillCompareForm(compare.form, earlier);
    formWhenAsked.value = null;
    return playing.run(earlier, false);
  }

  const again = async (fresh: boolean): Promise<unknown> => asked.value && playing.run(asked.value, fresh);
  return { form, kept, report, asked, edited, playing, start, open, again };
});
