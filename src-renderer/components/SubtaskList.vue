<script setup lang="ts">
import { type Subtask, subtaskPoints, subtaskRemark } from '../../src-shared/subtasks.ts';
import AppBadge from './AppBadge.vue';
import VerdictBadge from './VerdictBadge.vue';

defineProps<{ subtasks: Subtask[] }>();
</script>

<template>
  <ul v-if="subtasks.length > 0" aria-label="Subtasks">
    <li v-for="subtask in subtasks" :key="subtask.name" class="panel">
      <span class="truncate muted small" :title="subtask.name">{{ subtask.name }}</span>
      <span class="row">
        <VerdictBadge v-if="subtask.verdict" :verdict="subtask.verdict" />
        <AppBadge v-else>Put off</AppBadge>
        <strong class="num">{{ subtaskPoints(subtask) }}</strong>
      </span>
      <span v-if="subtask.lacks" class="muted small">{{ subtaskRemark(subtask) }}</span>
    </li>
  </ul>
</template>

<style scoped>
ul {
  display: grid;
  flex: none;
  grid-template-columns: repeat(auto-fill, minmax(160px, 1fr));
  gap: 8px;
  margin: 0;
  padding: 0;
}
li {
  display: flex;
  flex-direction: column;
  gap: 4px;
  padding: 8px 12px;
}
</style>
