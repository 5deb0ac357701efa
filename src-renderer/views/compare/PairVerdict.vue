<script setup lang="ts">
import { Equal, Hourglass, TrendingDown, TriangleAlert, Trophy } from '@lucide/vue';
import { computed } from 'vue';
import type { PairReport } from '../../../src-shared/compare/report.ts';
import { formatRatio } from '../../../src-shared/compare/tables.ts';
import type { Comparison } from '../../../src-shared/compare/types.ts';
import { formatNumber } from '../../../src-shared/format.ts';
import VerdictPanel from './VerdictPanel.vue';

const props = defineProps<{ pair: PairReport; comparison: Comparison; forfeited?: boolean }>();

const look = computed(() => {
  const { pair, comparison } = props;
  const [a, b] = [pair.aIndex, pair.bIndex].map((side) => comparison.setup.entrants[side].label);
  if (props.forfeited) return { tone: 'warn', icon: TriangleAlert, title: 'An opponent could not play' };
  if (!comparison.stopped) return { tone: 'neutral', icon: Hourglass, title: `${b} against ${a}` };
  if (pair.winner === 'b') return { tone: 'good', icon: Trophy, title: `${b} is better than ${a}` };
  if (pair.winner === 'a') return { tone: 'bad', icon: TrendingDown, title: `${b} is worse than ${a}` };
  return { tone: 'neutral', icon: Equal, title: `No winner between ${a} and ${b}` };
});
const names = computed(() =>
  props.comparison.setup.match ? ['tests ahead', 'level', 'behind'] : ['wins', 'ties', 'losses'],
);
const tally = computed(() => [
  { tone: 'good', name: names.value[0], count: props.pair.wins },
  { tone: 'neutral', name: names.value[1], count: props.pair.ties },
  { tone: 'bad', name: names.value[2], count: props.pair.losses },
]);
</script>

<template>
  <VerdictPanel v-bind="look">
    <p :role="comparison.stopped ? 'status' : undefined">{{ pair.sentence }}</p>
    <div class="tally" aria-hidden="true">
      <span
        v-for="{ tone, count } in tally"
        v-show="count > 0"
        :key="tone"
        :data-tone="tone"
        :style="{ flexGrow: count }"
      />
    </div>
    <div class="row spread small muted num">
      <span>{{ tally.map(({ name, count }) => `${formatNumber(count)} ${name}`).join(' · ') }}</span>
      <span v-if="pair.ratio !== null">ratio {{ formatRatio(pair) }}</span>
    </div>
  </VerdictPanel>
</template>

<style scoped>
.tally {
  display: flex;
  gap: 2px;
  height: 6px;
  margin-top: 6px;
}
.tally span {
  background: var(--tone);
  border-radius: 3px;
  transition: flex-grow 0.15s;
}
.tally [data-tone='neutral'] {
  background: var(--border-strong);
}
</style>
