<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ label: string; to: string; icon: Component }>();
</script>

<template>
  <RouterLink class="destination" :to :title="label">
    <component :is="icon" :size="16" />
    <span class="truncate">{{ label }}</span>
  </RouterLink>
</template>

<style scoped>
.destination {
  display: flex;
  flex: none;
  gap: 10px;
  align-items: center;
  height: 32px;
  padding: 0 10px;
  color: var(--text-2);
  font-weight: 500;
  text-decoration: none;
  border-radius: var(--radius);
}
.destination:hover {
  color: var(--text);
  background: var(--surface-3);
}
.destination.router-link-active {
  color: var(--text);
  background: var(--surface);
  box-shadow:
    0 0 0 1px var(--border),
    var(--shadow-1);
}
.router-link-active svg {
  color: var(--accent-text);
}
/* In a narrow window only the icon shows, and the words stay for screen readers. */
@media (width < 1020px) {
  .destination {
    overflow: hidden;
  }
}
</style>
