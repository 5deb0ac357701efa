<script setup lang="ts">
import { ChevronRight, LoaderCircle } from '@lucide/vue';
import type { Verdict } from '../../../src-shared/run.ts';
import AppBadge from '../../components/AppBadge.vue';
import VerdictBadge from '../../components/VerdictBadge.vue';

defineProps<{
  to: string;
  title?: string;
  note: string;
  verdict: Verdict | null;
  waiting: string;
  figure?: string;
  unchecked?: boolean;
}>();
</script>

<template>
  <RouterLink :to class="result">
    <span class="grow">
      <strong class="truncate">{{ title }}</strong>
      <span class="muted small truncate">{{ note }}</span>
    </span>
    <AppBadge v-if="unchecked" tone="info">It ran</AppBadge>
    <VerdictBadge v-else-if="verdict" :verdict long />
    <AppBadge v-else tone="accent"><LoaderCircle :size="12" class="spin" />{{ waiting }}</AppBadge>
    <b v-if="figure" class="num">{{ figure }}</b>
    <ChevronRight :size="16" class="muted" />
  </RouterLink>
</template>

<style scoped>
.result {
  display: flex;
  gap: 10px;
  align-items: center;
  padding: 10px 12px 10px 16px;
  color: inherit;
  text-decoration: none;
  outline-offset: -2px;
}
.result + .result {
  border-top: 1px solid var(--border);
}
.result:hover {
  background: var(--surface-2);
}
.grow {
  display: grid;
}
b {
  min-width: 2.4em;
  font-weight: 650;
  text-align: right;
}
</style>
