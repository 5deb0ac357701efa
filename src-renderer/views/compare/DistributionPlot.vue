<script setup lang="ts">
import { computed } from 'vue';
import { quantile, sortedValues } from '../../../src-shared/compare/report.ts';
import { formatCost } from '../../../src-shared/compare/tables.ts';
import type { Comparison } from '../../../src-shared/compare/types.ts';
import { seriesToken } from '../../composables/theme.ts';

const props = defineProps<{ comparison: Comparison }>();
const bins = 24;

const plot = computed(() => {
  const { setup, rows } = props.comparison;
  const lists = setup.entrants.map((_, index) => sortedValues(rows, index, setup.metric));
  const ends = lists.flatMap((values) => (values.length > 0 ? [values[0], values[values.length - 1]] : []));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const share = (value: number): number => (high > low ? (value - low) / (high - low) : 0.5);
  const counts = lists.map((values) => {
    const perBin = Array<number>(bins).fill(0);
    for (const value of values) perBin[Math.min(bins - 1, Math.floor(share(value) * bins))]++;
    return perBin;
  });
  const tallest = Math.max(1, ...counts.flat());
  return {
    ticks: [low, (low + high) / 2, high].map(formatCost),
    entrants: lists.map((values, index) => ({
      label: setup.entrants[index].label,
      summary: values.length > 0 ? `median ${formatCost(quantile(values, 0.5))}` : 'no test won',
      heights: counts[index].map((count) => count / tallest),
    })),
  };
});
</script>

<template>
  <div class="stack plot">
    <div v-for="({ label, summary, heights }, index) in plot.entrants" :key="index">
      <div class="row spread nowrap small">
        <span class="truncate">{{ label }}</span>
        <span class="muted num summary">{{ summary }}</span>
      </div>
      <div class="bars" :style="{ color: `var(${seriesToken(index)})` }" aria-hidden="true">
        <span v-for="(height, bin) in heights" :key="bin" :style="{ height: `${100 * height}%` }" />
      </div>
    </div>
    <div class="row spread small muted num">
      <span v-for="(tick, index) in plot.ticks" :key="index">{{ tick }}</span>
    </div>
  </div>
</template>

<style scoped>
.plot {
  gap: 8px;
}
.summary {
  flex: none;
}
.bars {
  display: flex;
  gap: 2px;
  align-items: end;
  height: 84px;
  margin-top: 4px;
  border-bottom: 1px solid var(--border-strong);
}
.bars span {
  flex: 1;
  background: currentColor;
  border-radius: 2px 2px 0 0;
  transition: height 0.15s;
}
</style>
