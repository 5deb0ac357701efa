<script setup lang="ts">
import { useTemplateRef } from 'vue';
import type { Cell, Row, Standings } from '../../src-shared/standings/table.ts';
import VirtualList from '../components/VirtualList.vue';
import LeaderboardHead from './LeaderboardHead.vue';
import LeaderboardRow from './LeaderboardRow.vue';
import './leaderboard.css';

const { standings, rowHeight = 52 } = defineProps<{
  standings: Standings;
  /** Everything in the table grows with it. */
  rowHeight?: number;
  /** The id of a team whose row stands out. */
  highlight?: string;
  /** With a listener, cells are buttons. */
  onOpen?: (cell: Cell, row: Row) => void;
  /** With a listener, cells have a second button, for a replay against the best. */
  onCompare?: (cell: Cell, row: Row) => void;
}>();

const list = useTemplateRef('list');
const keyOf = (index: number): string => standings.rows[index].id;

defineExpose({
  scrollToIndex: (index: number, align?: 'start' | 'center') => list.value?.scrollToIndex(index, align),
  list,
});
</script>

<template>
  <VirtualList
    ref="list"
    class="board"
    :class="{ many: standings.problems.length > 6 }"
    role="table"
    aria-label="Leaderboard"
    :aria-rowcount="standings.rows.length + 1"
    :style="{ fontSize: `${rowHeight * 0.265}px`, '--problems': standings.problems.length }"
    :count="standings.rows.length"
    :row-height="rowHeight"
    :header-height="Math.round(rowHeight * 0.75)"
    :key-of="keyOf"
  >
    <template #header>
      <LeaderboardHead :standings />
    </template>
    <template #default="{ index }">
      <LeaderboardRow
        :row="standings.rows[index]"
        :rule="standings.rule"
        :problems="standings.problems"
        :class="{ highlight: standings.rows[index].id === highlight }"
        :aria-rowindex="index + 2"
        :open="onOpen"
        :compare="onCompare"
      />
    </template>
  </VirtualList>
</template>
