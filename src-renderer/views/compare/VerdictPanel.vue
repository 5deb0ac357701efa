<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ tone: string; icon: Component; title: string }>();
</script>

<template>
  <section class="panel verdict" :data-tone="tone" aria-label="Result">
    <span class="emblem"><component :is="icon" :size="22" aria-hidden="true" /></span>
    <div class="stack grow words">
      <h2>{{ title }}</h2>
      <slot />
    </div>
  </section>
</template>

<style scoped>
.verdict {
  display: flex;
  gap: 16px;
  padding: 18px 20px;
}
.emblem {
  display: grid;
  flex: none;
  place-items: center;
  width: 44px;
  height: 44px;
  color: var(--tone);
  background: var(--tone-soft);
  border-radius: 50%;
}
.words {
  gap: 6px;
  overflow-wrap: anywhere;
}
h2 {
  font-size: 18px;
}
:slotted(p) {
  color: var(--text-2);
}
</style>
