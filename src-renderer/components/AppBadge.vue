<script setup lang="ts">
import type { Component } from 'vue';
import type { Tone } from './option.ts';

const { tone = 'neutral' } = defineProps<{ tone?: Tone; icon?: Component }>();
</script>

<template>
  <span class="badge" :data-tone="tone"
    ><component :is="icon" v-if="icon" :size="12" :stroke-width="2.6" /><slot
  /></span>
</template>

<style scoped>
.badge {
  position: relative;
  display: inline-flex;
  flex: none;
  gap: 4px;
  align-items: center;
  height: 20px;
  padding: 0 7px;
  color: var(--tone);
  font-size: 11.5px;
  font-weight: 600;
  white-space: nowrap;
  vertical-align: middle;
  background: var(--tone-soft);
  border-radius: 5px;
}
</style>
