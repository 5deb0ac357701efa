<script setup lang="ts">
import type uPlot from 'uplot';
import { computed } from 'vue';
import type { Effect } from '../../../../src-shared/tune/findings.ts';
import { effectWords, formatEffect } from '../../../../src-shared/tune/report.ts';
import AppCard from '../../../components/AppCard.vue';
import UplotChart from '../../../components/UplotChart.vue';
import { token } from '../../../composables/theme.ts';

/** `range` is the same for all knobs, so that the steepest curve is the knob that matters most. */
const props = defineProps<{ effect: Effect; best: number | string; range: [number, number] }>();

const data = computed((): uPlot.AlignedData => {
  const { curve, scale } = props.effect;
  const column = (key: 'change' | 'low' | 'high'): number[] => curve.map((step) => step[key]);
  const places = curve.map(({ value }, index) => (scale === 'list' ? index : Number(value)));
  return [
    places,
    column('high'),
    column('low'),
    column('change'),
    curve.map(({ value }) => (value === props.best ? 0 : null)),
  ];
});

const edge = { stroke: '--accent-text', width: 0, points: { show: false } };
const scale = computed(() => props.effect.scale);
const short = (value: number | null): string => (value === null ? '' : String(Number(value.toPrecision(6))));
const options = computed((): Omit<uPlot.Options, 'width' | 'height'> => {
  const isList = scale.value === 'list';
  const names = (ticks: number[]): string[] => ticks.map((tick) => String(props.effect.curve[tick]?.value ?? ''));
  return {
    legend: { show: false },
    cursor: { show: false },
    scales: {
      x: {
        time: false,
        distr: scale.value === 'log' ? 3 : 1,
        range: (_, low, high) => (isList ? [low - 0.4, high + 0.4] : [low, high]),
      },
      y: { range: () => props.range },
    },
    axes: [
      isList
        ? { size: 30, incrs: [1, 2, 5, 10, 20, 50], values: (_, ticks) => names(ticks) }
        : { size: 30, values: (_, ticks) => ticks.map(short) },
      { size: 56, values: (_, ticks) => ticks.map((tick) => formatEffect(tick, props.effect.unit)) },
    ],
    series: [
      {},
      edge,
      edge,
      { ...edge, width: isList ? 0 : 2, points: { show: isList, size: 7, width: 2 } },
      { stroke: '--good', points: { show: true, size: 10, fill: () => token('--good') } },
    ],
    bands: [{ series: [1, 2], fill: () => `${token('--accent-text')}26` }],
  };
});
</script>

<template>
  <AppCard :title="`${effect.knob} = ${best}`" :subtitle="effectWords(effect)">
    <UplotChart :label="`The effect of ${effect.knob}: ${effectWords(effect)}`" :data :options :height="150" />
  </AppCard>
</template>
