import { createSharedComposable, useIntervalFn } from '@vueuse/core';
import { customRef, type Ref } from 'vue';

/** The present moment, for clocks. Readers are woken twice a second, and never get a moment that has passed. */
export const useNow = createSharedComposable((): Readonly<Ref<number>> =>
  customRef((track, trigger) => {
    useIntervalFn(trigger, 500);
    return { get: () => (track(), Date.now()), set: trigger };
  }),
);
