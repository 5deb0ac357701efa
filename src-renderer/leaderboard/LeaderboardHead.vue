<script setup lang="ts">
import type { Standings } from '../../src-shared/standings/table.ts';
import { weightText } from '../../src-shared/standings/leaderboard.ts';
import { rules } from '../../src-shared/standings/rules/index.ts';

const { standings } = defineProps<{ standings: Standings }>();
</script>

<template>
  <div class="board-row board-head" role="row" aria-rowindex="1">
    <div role="columnheader" class="board-rank">Rank</div>
    <div role="columnheader">Team</div>
    <div role="columnheader" class="board-score">{{ rules[standings.rule].look.totals[0].title }}</div>
    <div
      v-for="problem in standings.problems"
      :key="problem.id"
      role="columnheader"
      class="board-problem truncate"
      :title="problem.title"
    >
      {{ standings.problems.length > 6 ? (problem.label ?? problem.id) : problem.title }}
      {{ weightText(problem.weight, standings.rule) }}
    </div>
  </div>
</template>
