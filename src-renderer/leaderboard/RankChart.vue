<script setup lang="ts">
import type uPlot from 'uplot';
import { computed } from 'vue';
import { formatContestTime } from '../../src-shared/standings/clock.ts';
import type { History } from '../../src-shared/standings/table.ts';
import UplotChart from '../components/UplotChart.vue';

const { history, height = 380 } = defineProps<{ history: History; height?: number }>();

const teams = computed(() => history.teams.filter(({ ranks }) => ranks.some((rank) => rank !== null)));
/** Teams that share a rank run side by side, or the last one drawn would hide the others. */
const lane = (index: number): number =>
  (index - (teams.value.length - 1) / 2) * Math.min(0.025, 0.4 / teams.value.length);
const data = computed((): uPlot.AlignedData => [
  history.times,
  ...teams.value.map(({ ranks }, index) => ranks.map((rank) => rank && rank + lane(index))),
]);
const names = computed(() => JSON.stringify(teams.value.map(({ team }) => team)));
const timeSteps = [1, 2, 5, 15, 30, 60, 120, 300, 900, 1800, 3600, 7200, 21_600, 86_400, 604_800, 6e6, 6e7].map(
  (s) => s * 1000,
);

// It depends only on the names, so that a new result redraws the chart without making it anew.
const options = computed(() => ({
  scales: {
    x: { time: false },
    y: {
      dir: -1 as const,
      range: (_: uPlot, __: number, worst: number): uPlot.Range.MinMax => [0.6, Math.max(2, worst) + 0.4],
    },
  },
  axes: [
    { incrs: timeSteps, space: 80, values: (_: uPlot, times: number[]) => times.map(formatContestTime) },
    { incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000], size: 44 },
  ],
  focus: { alpha: 0.2 },
  cursor: { y: false, focus: { prox: 16 } },
  series: [
    { label: 'Time', value: (_: uPlot, time: number | null) => (time === null ? '–' : formatContestTime(time)) },
    ...(JSON.parse(names.value) as string[]).map((label, index) => ({
      label,
      dash: index < 8 ? undefined : [6, 5],
      points: { show: false },
      value: (_: uPlot, rank: number | null) => (rank === null ? '–' : Math.round(rank)),
    })),
  ],
}));
</script>

<template>
  <UplotChart class="ranks" label="Ranks over time" :data :options :height />
</template>

<style scoped>
/* The colours repeat from the ninth line on, so those lines are dashed and their markers hollow. */
.chart.ranks :deep(.u-series:nth-child(n + 10) .u-marker) {
  border-width: 2px !important;
}
</style>
