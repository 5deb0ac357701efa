<script setup lang="ts">
import { computed } from 'vue';

import type { Cell, Row, Standings } from '../../src-shared/standings/table.ts';
import { cellLook, teamNote } from '../../src-shared/standings/leaderboard.ts';
import { rules } from '../../src-shared/standings/rules/index.ts';

import { medalOf } from './medal.ts';

// Rows are made anew all through a scroll, so cells are plain elements and not components.
const { row, rule, problems } = defineProps<{
  row: Row;
  rule: Standings['rule'];
  problems: Standings['problems'];
  open?: (cell: Cell, row: Row) => void;
  compare?: (cell: Cell, row: Row) => void;
}>();

const cells = computed(() =>
  row.cells.map((cell, index) => {
    const problem = problems[index];
    return { cell, look: cellLook(cell, rule, problem), name: `${row.team}, ${problem.title}` };
  }),
);
const totals = computed(() => rules[rule].look.totals);
const note = computed(() => teamNote(row));
</script>

<template>
  <div class="board-row" role="row" :data-status="row.status">
    <div role="cell" class="board-rank">
      <span :data-medal="medalOf(row)">{{ row.rank ?? '–' }}</span>
    </div>
    <div role="rowheader" class="board-team" :title="row.team">
      <bdi class="truncate">{{ row.team }}</bdi>
      <small v-if="note" class="truncate">{{ note }}</small>
    </div>
    <div role="cell" class="board-score">
      <b>{{ totals[0].text(row) }}</b>
      <small v-for="{ title, text, unit } in totals.slice(1)" :key="title">{{ text(row) }} {{ unit }}</small>
    </div>
    <div v-for="({ cell, look, name }, index) in cells" :key="index" role="cell" class="board-slot">
      <component
        :is="open ? 'button' : 'div'"
        v-if="look"
        class="board-cell"
        :class="[look.kind, { first: cell.first, waiting: cell.pending > 0, stale: cell.stale }]"
        :style="{ '--share': look.share }"
        :role="open ? undefined : 'img'"
        :title="look.words"
        :aria-label="`${name}: ${look.words}`"
        @click="open?.(cell, row)"
      >
        <b>{{ look.figure }}</b>
        <small v-if="look.note">{{ look.note }}</small>
      </component>
      <button
        v-if="compare && cell.verdict && cell.verdict !== 'CE' && !cell.ladder"
        class="board-compare"
        title="Replay against the best run"
        :aria-label="`Replay against the best run: ${name}`"
        @click="compare(cell, row)"
      >
        vs
      </button>
    </div>
  </div>
</template>
