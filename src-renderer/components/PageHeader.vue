<script setup lang="ts">
import { ChevronRight } from '@lucide/vue';
import type { RouteLocationRaw } from 'vue-router';

/** The slot follows the title, for badges. Crumbs need a router. */
defineProps<{ title: string; subtitle?: string; crumbs?: readonly { label: string; to: RouteLocationRaw }[] }>();
</script>

<template>
  <header class="row spread">
    <div class="stack tight titles">
      <nav v-if="crumbs?.length" class="row small crumbs" aria-label="Breadcrumbs">
        <template v-for="crumb in crumbs" :key="crumb.label">
          <component :is="'RouterLink'" :to="crumb.to">{{ crumb.label }}</component>
          <ChevronRight :size="12" />
        </template>
      </nav>
      <div class="row">
        <h1>{{ title }}</h1>
        <slot />
      </div>
      <p v-if="subtitle" class="muted">{{ subtitle }}</p>
    </div>
    <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
  </header>
</template>

<style scoped>
.titles {
  flex: 1 1 240px;
  overflow-wrap: anywhere;
}
.crumbs {
  gap: 4px;
  color: var(--text-3);
}
.crumbs a {
  color: inherit;
  text-decoration: none;
}
.crumbs a:hover {
  color: var(--text);
}
</style>
