<script setup lang="ts">
import { SwitchRoot, SwitchThumb } from 'reka-ui';

defineProps<{ label: string; hint?: string; disabled?: boolean }>();
const on = defineModel<boolean>({ required: true });
</script>

<template>
  <label class="choice">
    <SwitchRoot v-model="on" class="track" :disabled :aria-label="label"><SwitchThumb class="thumb" /></SwitchRoot>
    <span
      >{{ label }}<small v-if="hint">{{ hint }}</small></span
    >
  </label>
</template>

<style scoped>
.choice :deep(.track) {
  flex: none;
  width: 30px;
  height: 18px;
  margin-top: 1px;
  padding: 2px;
  background: var(--border-strong);
  border-radius: 9px;
}
.choice :deep(.track[data-state='checked']) {
  background: var(--accent);
}
.choice :deep(.thumb) {
  display: block;
  width: 14px;
  height: 14px;
  background: white;
  border-radius: 50%;
  box-shadow: var(--shadow-1);
  transition: translate 0.12s;
}
.choice :deep(.thumb[data-state='checked']) {
  translate: 12px;
}
</style>
