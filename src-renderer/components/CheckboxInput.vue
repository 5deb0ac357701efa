<script setup lang="ts">
defineProps<{ label: string; hint?: string; disabled?: boolean; hideLabel?: boolean }>();
const checked = defineModel<boolean>({ required: true });
</script>

<template>
  <label class="choice">
    <input v-model="checked" type="checkbox" :disabled />
    <span :class="{ 'sr-only': hideLabel }"
      >{{ label }}<small v-if="hint">{{ hint }}</small></span
    >
  </label>
</template>

<style scoped>
input {
  flex: none;
  width: 15px;
  height: 15px;
  margin: 3px 0 0;
  accent-color: var(--accent);
  cursor: inherit;
}
</style>
