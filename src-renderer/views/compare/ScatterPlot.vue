<script setup lang="ts">
import type uPlot from 'uplot';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import type { Sides } from '../../../src-shared/compare/details.ts';
import { valueOf, type Comparison } from '../../../src-shared/compare/types.ts';
import { formatNumber } from '../../../src-shared/format.ts';
import UplotChart from '../../components/UplotChart.vue';
import { sideBySide } from './change.ts';

const props = defineProps<{ comparison: Comparison; sides: Sides }>();
const router = useRouter();

const points = computed(() =>
  props.comparison.rows
    .flatMap((row) => {
      const [a, b] = props.sides.map((side) => valueOf(row.runs[side], props.comparison.setup.metric));
      return a === null || b === null ? [] : [{ a, b, row }];
    })
    .sort((one, other) => one.a - other.a),
);
const data = computed((): uPlot.AlignedData => [points.value.map(({ a }) => a), points.value.map(({ b }) => b)]);

/** Both axes span the same values, so that the diagonal is where the two are level. */
function range(): [number, number] {
  const values = Float64Array.from(points.value.flatMap(({ a, b }) => [a, b])).sort();
  const [low, high] = [values[0] ?? 0, values.at(-1) ?? 1];
  const margin = 0.06 * (high - low) || 1;
  return [low - margin, high + margin];
}

function nearest(chart: uPlot): number {
  const { left = 0, top = 0 } = chart.cursor;
  const distances = points.value.map(({ a, b }) =>
    Math.hypot(chart.valToPos(a, 'x') - left, chart.valToPos(b, 'y') - top),
  );
  return distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), 0);
}

function drawDiagonal({ ctx, bbox }: uPlot): void {
  ctx.save();
  ctx.strokeStyle = getComputedStyle(ctx.canvas).getPropertyValue('--text-3');
  ctx.setLineDash([4, 4]);
  ctx.beginPath();
  ctx.moveTo(bbox.left, bbox.top + bbox.height);
  ctx.lineTo(bbox.left + bbox.width, bbox.top);
  ctx.stroke();
  ctx.restore();
}

const labels = computed(() => props.sides.map((side) => props.comparison.setup.entrants[side].label).join('\0'));
const options = computed((): Omit<uPlot.Options, 'width' | 'height'> => {
  const [a, b] = labels.value.split('\0');
  const axis: uPlot.Axis = { labelSize: 16, values: (_, ticks) => ticks.map((tick) => formatNumber(tick, 2)) };
  return {
    legend: { show: false },
    cursor: { x: false, y: false, drag: { x: false }, dataIdx: nearest, points: { size: 11 } },
    scales: { x: { time: false, range }, y: { range } },
    axes: [
      { ...axis, label: a, size: 30 },
      { ...axis, label: b, size: 52 },
    ],
    series: [
      {},
      { stroke: '--accent-text', paths: () => null, points: { show: true, size: 6, width: 1.5, fill: 'transparent' } },
    ],
    hooks: { drawAxes: [drawDiagonal] },
  };
});

function openOnClick(chart: uPlot): void {
  chart.over.style.cursor = 'pointer';
  chart.over.addEventListener('click', () => {
    const point = points.value[nearest(chart)];
    const replays = point && sideBySide(props.comparison, props.sides, point.row);
    if (replays) void router.push(replays);
  });
}
</script>

<template>
  <UplotChart
    label="One program against the other, a point for each test"
    :data
    :options
    :height="250"
    @ready="openOnClick"
  />
</template>
