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
const notch = ref(notches);
const time = computed(() => {
  const times = span.data?.times ?? [];
  const [first, last] = [times[0] ?? 0, times.at(-1) ?? 0];
  return notch.value === notches ? undefined : Math.round(first + ((last - first) * notch.value) / notches);
});
const words = computed(() => (time.value === undefined ? 'Now' : formatContestTime(time.value)));

at.value = undefined;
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
