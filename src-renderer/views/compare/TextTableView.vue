<script setup lang="ts">
import type { TextTable } from '../../../src-shared/compare/tables.ts';
import { seriesToken } from '../../composables/theme.ts';

/** With `coloured`, each row is an entrant, and has its colour. */
defineProps<{ label: string; table: TextTable; coloured?: boolean }>();
const heading = (title: string): string => title.replace(/^>?(.)/, (_, first: string) => first.toUpperCase());
</script>

<template>
  <div class="scrolls" tabindex="0" role="group" :aria-label="label">
    <table class="table">
      <thead>
        <tr>
          <th v-for="title in table.titles" :key="title" :class="{ num: title[0] === '>' }">{{ heading(title) }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="([name, ...cells], index) in table.rows" :key="index">
          <th scope="row" class="truncate">
            <span v-if="coloured" class="dot" :style="{ background: `var(${seriesToken(index)})` }" />{{ name }}
          </th>
          <td v-for="(cell, at) in cells" :key="at" :class="{ num: table.titles[at + 1][0] === '>' }">{{ cell }}</td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
td {
  white-space: nowrap;
}
.dot {
  display: inline-block;
  width: 9px;
  height: 9px;
  margin-right: 8px;
  border-radius: 50%;
}
</style>
