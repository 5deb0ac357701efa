<script setup lang="ts">
import { toLocalInput } from '../moments.ts';
import { useField } from './field.ts';

const moment = defineModel<number>({ required: true });
const field = useField();

function take(event: Event): void {
  const input = event.target as HTMLInputElement;
  if (input.validity.valid) moment.value = new Date(input.value).getTime();
}
</script>

<template>
  <input
    v-bind="field"
    type="datetime-local"
    class="input"
    required
    step="1"
    min="2000-01-01T00:00"
    max="9999-01-01T00:00"
    :value="toLocalInput(moment)"
    @change="take"
  />
</template>
