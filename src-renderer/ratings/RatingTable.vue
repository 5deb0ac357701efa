<script setup lang="ts" generic="Row extends Omit<Rating, 'bot'> & { label: string }">
import { computed } from 'vue';
import { formatNumber } from '../../src-shared/format.ts';
import type { Rating } from '../../src-shared/ratings/index.ts';
import { formatBounds, formatElo, formatScore, formatShare, scoreWords } from '../../src-shared/ratings/words.ts';

/** Rows come best first. With a listener for `select`, each name is a button. The slot `marks` follows a name. */
const { rows, heading = 'Bot' } = defineProps<{
  rows: readonly Row[];
  heading?: string;
  /** The place in `rows` of the one to stand out. */
  selected?: number;
  onSelect?: (row: Row, place: number) => unknown;
}>();

/** One that failed in every game lies so far below that it would squeeze the others into a dot. */
const isPlotted = ({ games, faults }: Row): boolean => faults < games;
const span = computed(() => {
  const played = rows.filter(isPlotted);
  return [Math.min(-1, ...played.map(({ low }) => low)), Math.max(1, ...played.map(({ high }) => high))];
});
const along = (rating: number): number => (100 * (rating - span.value[0])) / (span.value[1] - span.value[0]);
</script>

<template>
  <div class="scrolls" tabindex="0" role="group" aria-label="Ratings">
    <table class="table">
      <thead>
        <tr>
          <th class="num">#</th>
          <th>{{ heading }}</th>
          <th class="num">Rating</th>
          <th colspan="2">95% interval</th>
          <th class="num" title="The share of wins to expect against all the others">Expected</th>
          <th class="num">Games</th>
          <th class="num" title="Won, drawn and lost">W–D–L</th>
          <th class="num">Faults</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, place) in rows" :key="place" :class="{ selected: place === selected }">
          <td class="num muted">{{ row.games > 0 ? row.rank : '' }}</td>
          <th scope="row" class="truncate" :title="row.label">
            <button v-if="onSelect" type="button" class="name" @click="onSelect(row, place)">{{ row.label }}</button>
            <template v-else>{{ row.label }}</template>
            <slot name="marks" :row />
          </th>
          <template v-if="row.games > 0">
            <td class="num rating">{{ formatElo(row.rating) }}</td>
            <td class="num muted small bounds">{{ formatBounds(row) }}</td>
            <td class="plot">
              <div v-if="isPlotted(row)" class="axis" aria-hidden="true">
                <span class="mean" :style="{ left: `${along(0)}%` }" />
                <span class="range" :style="{ left: `${along(row.low)}%`, right: `${100 - along(row.high)}%` }" />
                <span class="point" :style="{ left: `${along(row.rating)}%` }" />
              </div>
            </td>
            <td class="num">{{ formatShare(row.share) }}</td>
            <td class="num">{{ formatNumber(row.games) }}</td>
            <td class="num" :title="scoreWords(row)">{{ formatScore(row) }}</td>
            <td class="num" :class="row.faults > 0 ? 'faulty' : 'muted'">{{ formatNumber(row.faults) }}</td>
          </template>
          <td v-else colspan="7" class="muted">No games yet</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.name {
  padding: 0;
  color: inherit;
  font: inherit;
  background: none;
  border: 0;
  cursor: pointer;
}
.name:hover {
  text-decoration: underline;
}
.rating {
  font-weight: 650;
}
.table .bounds.num {
  text-align: left;
}
.faulty {
  color: var(--bad);
  font-weight: 600;
}
.plot {
  width: 30%;
}
.axis {
  position: relative;
  min-width: 60px;
  height: 22px;
}
.axis span {
  position: absolute;
  top: 50%;
  translate: 0 -50%;
}
.mean {
  height: 38px;
  border-left: 1px dashed var(--border-strong);
}
.range {
  height: 6px;
  background: color-mix(in srgb, var(--accent-text) 35%, transparent);
  border-radius: 3px;
}
.point {
  width: 10px;
  height: 10px;
  margin-left: -5px;
  background: var(--accent-text);
  border-radius: 50%;
}
@media (max-width: 600px) {
  .axis {
    display: none;
  }
}
</style>
