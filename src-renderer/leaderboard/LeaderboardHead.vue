<script setup lang="ts">
import { computed } from 'vue';
import type { Standings } from '../../src-shared/standings/table.ts';

const { standings } = defineProps<{ standings: Standings }>();
const isIcpc = computed(() => standings.rule === 'icpc');
</script>

<template>
  <div class="board-row board-head" role="row" aria-rowindex="1">
    <div role="columnheader" class="board-rank">Rank</div>
    <div role="columnheader">Team</div>
    <div role="columnheader" class="board-score">{{ isIcpc ? 'Solved' : 'Points' }}</div>
    <div
      v-for="problem in standings.problems"
      :key="problem.id"
      role="columnheader"
      class="board-problem truncate"
      :title="problem.title"
    >
      {{ standings.problems.length > 6 ? (problem.label ?? problem.id) : problem.title }}
      <template v-if="problem.weight !== 1 && !isIcpc"> ×{{ problem.weight }}</template>
    </div>
  </div>
</template>
