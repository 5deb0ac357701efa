<script setup lang="ts">
import { useField } from './field.ts';

const {
  min = -Infinity,
  max = Infinity,
  step = 1,
} = defineProps<{ min?: number; max?: number; step?: number | 'any' }>();
const value = defineModel<number>({ required: true });
const field = useField();

/** The model only ever gets a number that is allowed. Anything else is marked, and put right on leaving. */
function take(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (input.validity.valid) value.value = input.valueAsNumber;
}

function settle(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (input.validity.valid) return;
  const typed = Number.isNaN(input.valueAsNumber) ? value.value : input.valueAsNumber;
  input.valueAsNumber = value.value = Math.min(max, Math.max(min, step === 1 ? Math.round(typed) : typed));
}
</script>

<template>
  <input
    v-bind="field"
    type="number"
    class="input num"
    required
    :value
    :min="Number.isFinite(min) ? min : undefined"
    :max="Number.isFinite(max) ? max : undefined"
    :step
    @input="take"
    @blur="settle"
  />
</template>
