<script setup lang="ts">
import { useElementSize, useTimeoutFn } from '@vueuse/core';
import { computed, ref, useTemplateRef, watch } from 'vue';
import '../../../leaderboard/leaderboard.css';
import LeaderboardHead from '../../../leaderboard/LeaderboardHead.vue';
import LeaderboardRow from '../../../leaderboard/LeaderboardRow.vue';
import type { Moment } from './show.ts';

const { moment } = defineProps<{ moment: Moment }>();

// A new result is seen where the team stands, and only then does its row glide away.
const lingering = ref(false);
const linger = useTimeoutFn(() => (lingering.value = false), 750, { immediate: false });
watch(
  () => moment.index,
  (index, last) => {
    lingering.value = index === last + 1 && moment.slide.kind === 'result';
    linger.start();
  },
);

const { width, height } = useElementSize(useTemplateRef('room'));
const problems = computed(() => moment.standings.problems.length);
const count = computed(() => moment.standings.rows.length);
const rowHeight = computed(() => {
  const byHeight = height.value / (Math.min(10, Math.max(7, count.value)) + 0.7);
  return Math.max(
    30,
    Math.floor(Math.min(byHeight, width.value / (6.6 + problems.value * (problems.value > 6 ? 1.35 : 1.9)))),
  );
});
const fitting = computed(() => Math.min(count.value, Math.floor(height.value / rowHeight.value - 0.7)));

const placesIn = ({ rows }: Moment['standings']): Map<string, number> =>
  new Map(rows.map(({ id }, index) => [id, index]));
const earlier = computed(() => placesIn(moment.before));
const places = computed(() => (lingering.value ? earlier.value : placesIn(moment.standings)));
const inLight = computed(() => ('team' in moment.slide ? moment.slide.team : undefined));

/** The first row in view. The place where things happen stays low, so that there is room to climb. */
const top = computed(() => {
  const at = earlier.value.get(inLight.value ?? '') ?? count.value - 1 - moment.placed.size;
  return Math.max(0, Math.min(count.value - fitting.value, at + 3 - fitting.value));
});

const columnOf = (slide: Moment['next'], team: string): number | undefined =>
  slide?.kind === 'result' && slide.team === team
    ? moment.standings.problems.findIndex(({ id }) => id === slide.problem)
    : undefined;

// In an order that never changes, since an element that is moved in the document does not glide.
const rows = computed(() =>
  moment.standings.rows
    .map((row) => ({ row, place: places.value.get(row.id) ?? 0 }))
    .filter(({ row, place }) => row.id === inLight.value || Math.abs(place - top.value) < 3 * fitting.value)
    .map(({ row, place }) => {
      const rank = moment.placed.get(row.id) ?? (lingering.value ? moment.before.rows[place].rank : row.rank);
      const fresh = columnOf(moment.slide, row.id);
      const due = lingering.value ? undefined : columnOf(moment.next, row.id);
      return { row: { ...row, rank }, place, fresh, due };
    })
    .sort((a, b) => (a.row.id < b.row.id ? -1 : 1)),
);
const markAt = (column: number): { gridColumn: string } => ({ gridColumn: `${column + 4} / span 1` });
</script>

<template>
  <div ref="room" class="room">
    <div
      class="board panel"
      :class="{ many: problems > 6 }"
      role="table"
      aria-label="Leaderboard"
      :aria-rowcount="count + 1"
      :style="{ '--row': `${rowHeight}px`, '--problems': problems }"
    >
      <div class="head"><LeaderboardHead :standings="moment.standings" /></div>
      <div class="window" :style="{ height: `${fitting * rowHeight}px` }">
        <div class="rows" :style="{ translate: `0 ${-top * 100}%` }">
          <div
            v-for="{ row, place, fresh, due } in rows"
            :key="row.id"
            class="slot"
            :class="{ lit: row.id === inLight, placed: moment.placed.has(row.id) }"
            :style="{ translate: `0 ${place * 100}%` }"
          >
            <LeaderboardRow
              :row
              :rule="moment.standings.rule"
              :problems="moment.standings.problems"
              :aria-rowindex="place + 2"
            />
            <div class="board-row marks" aria-hidden="true">
              <i v-if="fresh !== undefined" :key="fresh" class="fresh" :style="markAt(fresh)" />
              <i v-if="due !== undefined" class="due" :style="markAt(due)" />
            </div>
          </div>
        </div>
      </div>
    </div>
  </div>
</template>

<style scoped>
.room {
  flex: 1;
  min-height: 0;
}
.board {
  overflow: clip;
  font-size: calc(var(--row) * 0.285);
}
.head {
  height: calc(var(--row) * 0.66);
}
.window {
  overflow: clip;
}
.rows {
  position: relative;
  height: var(--row);
  transition: translate 0.6s ease-in-out;
}
.slot {
  position: absolute;
  inset: 0;
  transition:
    translate 1s cubic-bezier(0.55, 0, 0.25, 1),
    box-shadow 0.3s;
}
.slot > .board-row {
  transition: background-color 0.3s;
}
.placed > .board-row {
  background: var(--surface-2);
}
.lit {
  z-index: 1;
  box-shadow: var(--shadow-2);
}
.lit > .board-row {
  background: var(--accent-soft);
  box-shadow: inset 0.28em 0 var(--accent-text);
}
/* Until a team has its place, its rank is a guess, and has won nothing. */
.slot:not(.placed) :deep(.board-rank span) {
  color: var(--text-3);
  font-weight: 450;
  background: none;
}
.placed :deep(.board-rank) {
  color: var(--text);
  font-weight: 720;
}
.slot > .marks {
  position: absolute;
  inset: 0;
  background: none;
  border-color: transparent;
  box-shadow: none;
}
i {
  grid-row: 1;
  align-self: stretch;
  margin: 0.3em 0.18em;
  border-radius: 0.42em;
}
.due {
  box-shadow: 0 0 0 0.14em var(--accent-text);
}
.fresh {
  background: var(--gold);
  opacity: 0;
  animation: flash 0.7s ease-out;
}
@keyframes flash {
  from {
    opacity: 0.9;
  }
  to {
    scale: 1.25 1.5;
  }
}
</style>
