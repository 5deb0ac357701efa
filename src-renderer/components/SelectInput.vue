<script setup lang="ts" generic="Value">
import { ChevronDown } from '@lucide/vue';
import { useField } from './field.ts';
import type { Option } from './option.ts';

defineOptions({ inheritAttrs: false });
defineProps<{ options: readonly Option<Value>[] }>();
const value = defineModel<Value>({ required: true });
const field = useField();
</script>

<template>
  <!-- The system's own list: it copes with a thousand teams, and suits a phone. -->
  <div class="select">
    <select v-model="value" v-bind="{ ...field, ...$attrs }" class="input">
      <option v-for="(option, index) in options" :key="index" :value="option.value" :disabled="option.disabled">
        {{ option.label }}
      </option>
    </select>
    <ChevronDown :size="14" />
  </div>
</template>

<style scoped>
.select {
  position: relative;
  display: inline-flex;
  align-items: center;
  min-width: 0;
  max-width: 100%;
}
.input {
  flex: 1;
  padding-right: 28px;
  text-overflow: ellipsis;
  appearance: none;
  cursor: pointer;
}
svg {
  position: absolute;
  right: 9px;
  color: var(--text-3);
  pointer-events: none;
}
</style>
