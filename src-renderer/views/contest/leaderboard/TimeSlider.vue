<script setup lang="ts">
import { useThrottleFn } from '@vueuse/core';
import { computed, ref } from 'vue';
import { formatContestTime } from '../../../../src-shared/standings/clock.ts';
import { api } from '../../../api.ts';
import SliderInput from '../../../components/SliderInput.vue';
import { useContest, useLive } from '../../../stores/contest.ts';

/** A contest time, or nothing for the present. */
const at = defineModel<number | undefined>({ required: true });
const { file } = useContest();
const span = useLive(['submissions'], (signal) =>
  api.contestResults.history({ file, teams: [], steps: 1 }, { signal }),
);

const notches = 500;
const first = computed(() => span.data?.times[0] ?? 0);
const length = computed(() => (span.data?.times.at(-1) ?? 0) - first.value);
/** Until the slider is moved, it stands at the time that it was given. */
const moved = ref<number>();
const notchOf = (time: number): number => Math.round((notches * (time - first.value)) / (length.value || Infinity));
const notch = computed({
  get: () => moved.value ?? (at.value === undefined ? notches : notchOf(at.value)),
  set: (to) => (moved.value = to),
});
const time = computed(() => {
  if (moved.value === undefined) return at.value;
  return moved.value === notches ? undefined : Math.round(first.value + (length.value * moved.value) / notches);
});
const words = computed(() => (time.value === undefined ? 'Now' : formatContestTime(time.value)));

const publish = useThrottleFn(() => void (at.value = time.value), 120, true);
</script>

<template>
  <div class="row nowrap slider">
    <span class="muted">As it stood at</span>
    <SliderInput
      v-model="notch"
      class="grow"
      label="Contest time"
      :max="notches"
      :value-text="words"
      @update:model-value="publish"
    />
    <strong class="num">{{ words }}</strong>
  </div>
</template>

<style scoped>
.slider {
  flex: none;
  gap: 14px;
}
strong {
  min-width: 56px;
  text-align: right;
}
</style>
