<script setup lang="ts">
import type uPlot from 'uplot';
import { computed } from 'vue';
import { course, type Sides } from '../../../src-shared/compare/details.ts';
import type { Comparison } from '../../../src-shared/compare/types.ts';
import UplotChart from '../../components/UplotChart.vue';
import { token } from '../../composables/theme.ts';
import { formatChange } from './change.ts';

const props = defineProps<{ comparison: Comparison; sides: Sides }>();

const data = computed((): uPlot.AlignedData => {
  const points = course(props.comparison, props.sides);
  const column = (key: 'ratio' | 'low' | 'high'): (number | null)[] => points.map((point) => point[key]);
  return [points.map(({ tests }) => tests), column('high'), column('low'), column('ratio'), points.map(() => 1)];
});

/** The first intervals are far too wide to show whole, so the scale fits those of the later half. */
function range(chart: uPlot): [number, number] {
  const later = chart.data
    .slice(1)
    .flatMap((column) => [...column.slice(column.length >> 1)].filter((value) => value !== null));
  const [low, high] = [Math.min(1, ...(later as number[])), Math.max(1, ...(later as number[]))];
  const margin = Math.max(0.005, 0.4 * (high - low));
  return [Math.max(0, low - margin), Math.min(high + margin, 4 * (chart.data[3].at(-1) ?? 1) + 1)];
}

const edge = { stroke: '--accent-text', width: 0.5, points: { show: false } };
const options: Omit<uPlot.Options, 'width' | 'height'> = {
  legend: { show: false },
  cursor: { show: false },
  scales: { x: { time: false }, y: { range } },
  axes: [
    {
      label: 'tests played',
      incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 5e4],
      labelSize: 16,
      size: 30,
    },
    { values: (_, ticks) => ticks.map(formatChange), size: 56 },
  ],
  series: [{}, edge, edge, { ...edge, width: 2 }, { ...edge, stroke: '--text-3', width: 1, dash: [4, 4] }],
  bands: [{ series: [1, 2], fill: () => `${token('--accent-text')}26` }],
};
</script>

<template>
  <UplotChart label="The change and its 95% interval, after each test" :data :options :height="250" />
</template>
