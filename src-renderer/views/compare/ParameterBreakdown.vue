<script setup lang="ts">
import { computed } from 'vue';
import { breakdown, type Band, type Sides } from '../../../src-shared/compare/details.ts';
import type { Comparison } from '../../../src-shared/compare/types.ts';
import { formatChange } from './change.ts';

const props = defineProps<{ comparison: Comparison; sides: Sides }>();

const parameters = computed(() =>
  props.comparison.setup.parameters.map(({ name, label }) => ({
    label,
    bands: breakdown(props.comparison, props.sides, name),
  })),
);
/** How far from no change the picture reaches, as a logarithm. */
const reach = computed(() => {
  const ratios = parameters.value.flatMap(({ bands }) => bands.flatMap(({ ratio, low, high }) => [ratio, low, high]));
  return 1.1 * Math.max(0.01, ...ratios.map((ratio) => Math.abs(Math.log(ratio ?? 1))));
});
const place = (ratio: number): number => 50 + (50 * Math.log(ratio)) / reach.value;
const tone = ({ leader }: Band): string => (leader === 'b' ? 'good' : leader === 'a' ? 'bad' : 'neutral');
</script>

<template>
  <table v-for="{ label, bands } in parameters" :key="label" class="table bands">
    <thead>
      <tr>
        <th>{{ label }}</th>
        <th class="num" title="Wins, ties and losses">W–T–L</th>
        <th><span class="sr-only">Interval</span></th>
        <th class="num">Change</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="band in bands" :key="band.range" :data-tone="tone(band)">
        <th scope="row" class="range">{{ band.range }}</th>
        <td class="num muted">{{ band.wins }}–{{ band.ties }}–{{ band.losses }}</td>
        <td class="picture">
          <div class="axis" aria-hidden="true">
            <span
              v-if="band.low && band.high"
              class="interval"
              :style="{ left: `${place(band.low)}%`, right: `${100 - place(band.high)}%` }"
            />
            <span v-if="band.ratio" class="point" :style="{ left: `${place(band.ratio)}%` }" />
          </div>
        </td>
        <td class="num change">{{ band.ratio === null ? '–' : formatChange(band.ratio) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.bands :is(td, th) {
  height: 32px;
}
.range {
  min-width: 104px;
  white-space: nowrap;
}
.picture {
  width: 100%;
}
.axis {
  position: relative;
  height: 22px;
  background: linear-gradient(var(--border-strong), var(--border-strong)) center / 1px 100% no-repeat;
}
.axis span {
  position: absolute;
  top: 50%;
  background: var(--tone);
  border-radius: 5px;
}
.interval {
  height: 3px;
  opacity: 0.5;
  translate: 0 -50%;
}
.point {
  width: 9px;
  height: 9px;
  translate: -50% -50%;
}
.change {
  min-width: 76px;
  color: var(--tone);
  font-weight: 550;
}
</style>
