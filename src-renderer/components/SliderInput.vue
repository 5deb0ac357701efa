<script setup lang="ts">
const { min = 0, step = 1 } = defineProps<{
  label: string;
  min?: number;
  max: number;
  step?: number;
  valueText?: string;
}>();
const value = defineModel<number>({ required: true });
</script>

<template>
  <input
    type="range"
    :min
    :max
    :step
    :value
    :aria-label="label"
    :aria-valuetext="valueText"
    :style="{ '--filled': `${(100 * (value - min)) / (max - min || 1)}%` }"
    @input="value = ($event.target as HTMLInputElement).valueAsNumber"
  />
</template>

<style scoped>
input {
  min-width: 0;
  height: 20px;
  margin: 0;
  background: linear-gradient(to right, var(--accent) var(--filled), var(--border-strong) 0) center / 100% 4px no-repeat;
  border-radius: 10px;
  appearance: none;
  cursor: pointer;
}
input::-webkit-slider-thumb {
  width: 14px;
  height: 14px;
  background: white;
  border: 2px solid var(--accent);
  border-radius: 50%;
  appearance: none;
}
</style>
