<script setup lang="ts" generic="Value extends string | number">
import { RadioGroupItem, RadioGroupRoot } from 'reka-ui';
import type { Option } from './option.ts';

defineProps<{ label: string; options: readonly Option<Value>[] }>();
const value = defineModel<Value>({ required: true });
</script>

<template>
  <RadioGroupRoot v-model="value" class="segments" orientation="horizontal" :aria-label="label">
    <RadioGroupItem
      v-for="option in options"
      :key="option.value"
      class="segment"
      :value="option.value"
      :disabled="option.disabled"
    >
      <component :is="option.icon" v-if="option.icon" :size="14" />{{ option.label }}
    </RadioGroupItem>
  </RadioGroupRoot>
</template>

<style>
.segments {
  display: inline-flex;
  flex: none;
  width: fit-content;
  max-width: 100%;
  height: var(--control-height);
  padding: 2px;
  overflow-x: auto;
  background: var(--surface-2);
  border: 1px solid var(--border);
  border-radius: calc(var(--radius) + 1px);
}
.segment {
  display: inline-flex;
  gap: 6px;
  align-items: center;
  padding: 0 10px;
  color: var(--text-2);
  font-size: 12.5px;
  font-weight: 530;
  white-space: nowrap;
  border-radius: calc(var(--radius) - 2px);
  outline-offset: -1px;
}
.segment:disabled {
  opacity: 0.5;
}
.segment[data-state='checked'] {
  color: var(--text);
  background: var(--surface);
  box-shadow:
    0 0 0 1px var(--border-strong),
    var(--shadow-1);
}
</style>
