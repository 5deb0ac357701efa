<script setup lang="ts">
import { toneIcons } from './tone-icons.ts';

const { tone = 'info' } = defineProps<{ tone?: keyof typeof toneIcons; title?: string }>();
</script>

<template>
  <div class="notice" :data-tone="tone" :role="tone === 'bad' ? 'alert' : 'status'">
    <component :is="toneIcons[tone]" :size="16" />
    <div class="words">
      <strong v-if="title">{{ title }}</strong> <slot />
    </div>
    <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 6px 10px;
  align-items: center;
  padding: 9px 12px;
  background: var(--tone-soft);
  border: 1px solid color-mix(in srgb, var(--tone) 22%, transparent);
  border-radius: var(--radius);
}
.notice > svg,
strong {
  color: var(--tone);
}
.words {
  flex: 1 1 200px;
  min-width: 0;
  white-space: pre-line;
  overflow-wrap: anywhere;
}
</style>
