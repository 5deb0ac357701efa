<script setup lang="ts">
import type { Playback } from './playback.ts';

/** Shows the step, and goes to one that is typed. It is apart from the bar so that only this renders in every frame. */
const { playback } = defineProps<{ playback: Playback; last: number }>();
const { position, seek } = playback;

function begin(event: FocusEvent): void {
  seek(position.value);
  (event.target as HTMLInputElement).select();
}

function finish(event: Event): void {
  const input = event.target as HTMLInputElement;
  const digits = input.value.replace(/[\s,_']/g, '');
  if (/^\d+$/.test(digits)) seek(Number(digits));
  input.value = String(position.value);
  input.blur();
}
</script>

<template>
  <input
    class="input num"
    inputmode="numeric"
    aria-label="Go to step"
    data-step-input
    :style="{ width: `${Math.max(3, String(last).length) + 3}ch` }"
    :value="position"
    @focus="begin"
    @change="finish"
    @keydown.enter="finish"
  />
</template>

<style scoped>
input {
  color: var(--text);
  text-align: right;
  contain: strict;
}
</style>
