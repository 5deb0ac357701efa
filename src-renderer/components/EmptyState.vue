<script setup lang="ts">
import type { Component } from 'vue';
import type { Tone } from './option.ts';

/** The slot says what to do about it, and `actions` offers the way. */
const { tone = 'accent' } = defineProps<{ title: string; icon?: Component; tone?: Tone }>();
</script>

<template>
  <div class="empty" :data-tone="tone">
    <div v-if="icon" class="shield"><component :is="icon" :size="20" /></div>
    <h2>{{ title }}</h2>
    <p v-if="$slots.default" class="muted"><slot /></p>
    <div v-if="$slots.actions" class="row"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.empty {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 6px;
  align-items: center;
  justify-content: center;
  padding: 40px 20px;
  text-align: center;
}
.shield {
  display: grid;
  place-items: center;
  width: 44px;
  height: 50px;
  margin-bottom: 6px;
  padding-bottom: 4px;
  color: var(--tone);
  background: var(--tone-soft);
  border-radius: 6px 6px 50% 50% / 6px 6px 60% 60%;
}
p {
  max-width: 460px;
  white-space: pre-line;
  overflow-wrap: anywhere;
}
.row {
  justify-content: center;
  margin-top: 10px;
}
</style>
