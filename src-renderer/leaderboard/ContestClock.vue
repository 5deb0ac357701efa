<script setup lang="ts">
import { computed } from 'vue';
import { contestTime, formatContestTime, phaseAt, type Clock } from '../../src-shared/standings/clock.ts';

const { clock, now } = defineProps<{ clock: Clock; now: number }>();

const look = computed(() => {
  const time = contestTime(clock, now);
  const left = formatContestTime(Math.ceil((clock.lengthMs - time) / 1000) * 1000);
  switch (phaseAt(clock, now)) {
    case 'running':
      return { tone: 'good', figure: left, words: 'left' };
    case 'paused':
      return { tone: 'warn', figure: left, words: 'left, paused' };
    case 'ended':
      return { tone: 'neutral', figure: '', words: 'Ended' };
    default:
      if (clock.start === null) return { tone: 'neutral', figure: '', words: 'Not started' };
      return { tone: 'accent', figure: formatContestTime(Math.ceil(-time / 1000) * 1000), words: 'to the start' };
  }
});
</script>

<template>
  <span class="clock num" role="timer" :data-tone="look.tone"
    ><b v-if="look.figure">{{ look.figure }}</b> {{ look.words }}</span
  >
</template>

<style scoped>
.clock {
  display: inline-flex;
  flex: none;
  gap: 0.4em;
  align-items: center;
  padding: 0.2em 0.75em;
  color: var(--tone);
  font-weight: 520;
  background: var(--tone-soft);
  border-radius: 2em;
}
.clock::before {
  width: 0.5em;
  height: 0.5em;
  background: currentColor;
  border-radius: 50%;
  content: '';
}
b {
  font-weight: 680;
}
</style>
