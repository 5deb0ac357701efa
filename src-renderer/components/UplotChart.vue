<script setup lang="ts">
import { useElementSize } from '@vueuse/core';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { onScopeDispose, useTemplateRef, watch } from 'vue';
import { seriesToken, useTheme } from '../composables/theme.ts';

/** In the options, a series' `stroke` and `fill` may name a token such as `--good`. Without, it takes the next series colour. */
const {
  label,
  data,
  options,
  height = 240,
} = defineProps<{
  label: string;
  data: uPlot.AlignedData;
  options: Omit<uPlot.Options, 'width' | 'height'>;
  height?: number;
}>();
const emit = defineEmits<{ ready: [chart: uPlot] }>();

const host = useTemplateRef('host');
const { width } = useElementSize(host);
const { dark, token } = useTheme();
let chart: uPlot | undefined;

const resolve = <Paint,>(paint: Paint): Paint | string =>
  typeof paint === 'string' && paint.startsWith('--') ? token(paint) : paint;

function themed(): uPlot.Options {
  const line = { stroke: token('--border'), width: 1 };
  const font = `11px ${token('--font')}`;
  const axis = { stroke: token('--text-3'), font, labelFont: font, grid: line, ticks: { ...line, size: 4 } };
  return {
    ...options,
    width: width.value,
    height,
    axes: (options.axes ?? [{}, {}]).map((own) => ({ ...axis, ...own })),
    series: options.series.map((own, index) =>
      index === 0
        ? own
        : { width: 2, ...own, stroke: resolve(own.stroke ?? seriesToken(index - 1)), fill: resolve(own.fill) },
    ),
  };
}

function rebuild(): void {
  chart?.destroy();
  chart = host.value && width.value > 0 ? new uPlot(themed(), data, host.value) : undefined;
  if (chart) emit('ready', chart);
}

watch([() => options, () => width.value > 0, dark], rebuild, { flush: 'post' });
watch(
  () => data,
  () => chart?.series.length === data.length && chart.setData(data),
  { flush: 'post' },
);
watch([width, () => height], () => chart?.setSize({ width: width.value, height }));
onScopeDispose(() => chart?.destroy());
</script>

<template>
  <div ref="host" class="chart" role="img" :aria-label="label" :style="{ minHeight: `${height}px` }" />
</template>

<style scoped>
.chart {
  contain: inline-size;
}
.chart :deep(.uplot) {
  font-family: inherit;
}
.chart :deep(.u-legend) {
  color: var(--text-2);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}
.chart :deep(.u-legend th) {
  font-weight: 500;
}
.chart :deep(.u-marker) {
  width: 10px;
  height: 10px;
  border-width: 5px !important;
  border-radius: 3px;
}
.chart :deep(.u-select) {
  background: color-mix(in srgb, var(--accent) 15%, transparent);
}
.chart :deep(:is(.u-cursor-x, .u-cursor-y)) {
  border-color: var(--border-strong);
}
</style>
