<script setup lang="ts">
import { Columns2 } from '@lucide/vue';
import { computed } from 'vue';
import { greatestDifferences, type Sides } from '../../../src-shared/compare/details.ts';
import { formatCost } from '../../../src-shared/compare/tables.ts';
import { valueOf, type Comparison } from '../../../src-shared/compare/types.ts';
import AppBadge from '../../components/AppBadge.vue';
import AppButton from '../../components/AppButton.vue';
import VerdictBadge from '../../components/VerdictBadge.vue';
import { formatChange, sideBySide } from './change.ts';

const props = defineProps<{ comparison: Comparison; sides: Sides }>();
const setup = computed(() => props.comparison.setup);
const differences = computed(() => greatestDifferences(props.comparison, props.sides, 10));
</script>

<template>
  <p v-if="differences.length === 0" class="muted none">The two are level on every test.</p>
  <div v-else class="scrolls">
    <table class="table">
      <thead>
        <tr>
          <th>Test</th>
          <th v-for="{ name, label } in setup.parameters" :key="name" class="num">{{ label }}</th>
          <th v-for="side in sides" :key="side" class="num truncate">{{ setup.entrants[side].label }}</th>
          <th class="num">Change</th>
          <th><span class="sr-only">Replays</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ row, ratio, better } in differences" :key="row.test">
          <th scope="row" class="truncate">{{ row.test }}</th>
          <td v-for="{ name } in setup.parameters" :key="name" class="num muted">{{ row.parameters[name] }}</td>
          <td v-for="side in sides" :key="side" class="num">
            <template v-if="row.runs[side].verdict === 'AC'">{{
              formatCost(valueOf(row.runs[side], setup.metric))
            }}</template>
            <VerdictBadge v-else :verdict="row.runs[side].verdict" />
          </td>
          <td class="num">
            <AppBadge :tone="better === 'b' ? 'good' : 'bad'">
              {{ ratio !== null ? formatChange(ratio) : better === 'b' ? 'now won' : 'now lost' }}
            </AppBadge>
          </td>
          <td class="num">
            <AppButton
              v-if="sideBySide(comparison, sides, row)"
              size="sm"
              variant="ghost"
              :icon="Columns2"
              :to="sideBySide(comparison, sides, row)"
              >Side by side</AppButton
            >
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.none {
  padding: 4px 16px 16px;
}
</style>
