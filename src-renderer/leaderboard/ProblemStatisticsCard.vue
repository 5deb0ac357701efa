<script setup lang="ts">
import { computed } from 'vue';
import { counted, formatNumber, formatPoints } from '../../src-shared/format.ts';
import { verdicts } from '../../src-shared/run.ts';
import { formatContestTime } from '../../src-shared/standings/clock.ts';
import type { ProblemStatistics } from '../../src-shared/standings/table.ts';
import AppCard from '../components/AppCard.vue';
import StatFigure from '../components/StatFigure.vue';
import { verdictLook } from '../components/verdict-look.ts';
import VerdictBadge from '../components/VerdictBadge.vue';

const { statistics } = defineProps<{ title: string; statistics: ProblemStatistics; hasPoints: boolean }>();

const counts = computed(() =>
  [
    ...verdicts.map((verdict) => ({
      verdict,
      count: statistics.verdicts[verdict] ?? 0,
      tone: verdictLook[verdict].tone,
    })),
    { verdict: null, count: statistics.pending, tone: 'accent' },
  ].filter(({ count }) => count > 0),
);
</script>

<template>
  <AppCard :title :subtitle="counted(statistics.submissions, 'submission')">
    <div class="columns" style="--column: 90px">
      <StatFigure label="Solved by" :note="`of ${formatNumber(statistics.teamsTried)} that tried`">{{
        formatNumber(statistics.teamsSolved)
      }}</StatFigure>
      <StatFigure v-if="hasPoints" label="Best" :note="`mean ${formatPoints(statistics.meanScore)}`">{{
        formatPoints(statistics.bestScore)
      }}</StatFigure>
      <StatFigure label="First solve" :note="statistics.firstSolve?.name">{{
        statistics.firstSolve ? formatContestTime(statistics.firstSolve.time) : '–'
      }}</StatFigure>
    </div>
    <div class="counts">
      <template v-for="{ verdict, count, tone } in counts" :key="verdict ?? ''">
        <VerdictBadge :verdict />
        <div class="bar" :data-tone="tone" :style="{ width: `${(100 * count) / statistics.submissions}%` }" />
        <span class="num small">{{ formatNumber(count) }}</span>
      </template>
    </div>
  </AppCard>
</template>

<style scoped>
.counts {
  display: grid;
  grid-template-columns: max-content 1fr max-content;
  gap: 6px 10px;
  align-items: center;
}
.bar {
  min-width: 3px;
  height: 6px;
  background: var(--tone);
  border-radius: 3px;
  opacity: 0.7;
}
.num {
  text-align: right;
}
</style>
