<script setup lang="ts">
import { storeToRefs } from 'pinia';
import { computed, ref } from 'vue';
import { gamesWith } from '../../../../src-shared/compare/line-ups.ts';
import {
  botLabels,
  faultLines,
  forfeitWarning,
  gamesOn,
  matchSentence,
} from '../../../../src-shared/compare/match-report.ts';
import type { Report } from '../../../../src-shared/compare/report.ts';
import { entryTable, pairTable, rankingTable } from '../../../../src-shared/compare/tables.ts';
import type { Comparison } from '../../../../src-shared/compare/types.ts';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import SelectInput from '../../../components/SelectInput.vue';
import { useCompare } from '../../../stores/compare.ts';
import PairVerdict from '../PairVerdict.vue';
import TextTableView from '../TextTableView.vue';
import GamesCard from './GamesCard.vue';

const props = defineProps<{ comparison: Comparison; report: Report }>();

const { pair: chosen } = storeToRefs(useCompare());
const pair = computed(() => props.report.pairs.at(chosen.value));
const labels = computed(() => botLabels(props.report));
const pairOptions = computed(() =>
  props.report.pairs.map(({ aIndex, bIndex }, value) => ({
    value,
    label: `${labels.value[bIndex]} against ${labels.value[aIndex]}`,
  })),
);
const ranks = computed(() => rankingTable(props.report));

const shown = ref(props.report.entries.length - 1);
const entrants = computed(() => props.report.entries.map(({ label }, value) => ({ value, label })));
const games = computed(() => gamesWith(gamesOn(props.report.tests), shown.value));
</script>

<template>
  <AppCard v-if="ranks" flush><TextTableView label="Ranking" :table="ranks" /></AppCard>
  <AppNotice v-for="line in faultLines(report)" :key="line" tone="bad">
    <div class="fault" tabindex="0">{{ line }}</div>
  </AppNotice>
  <AppNotice v-for="warning in comparison.setup.warnings" :key="warning" tone="warn">{{ warning }}</AppNotice>
  <AppNotice v-if="!report.isolated" tone="warn"
    >These programs were not isolated. The doctor says what is missing.</AppNotice
  >

  <SelectInput v-if="pairOptions.length > 1" v-model="chosen" aria-label="Pair to show" :options="pairOptions" />
  <PairVerdict v-if="pair" :pair :comparison :forfeited="forfeitWarning(report) !== ''" />
  <AppCard title="Each program" :subtitle="report.match && matchSentence(report.match)" flush>
    <TextTableView label="Each program" :table="entryTable(report)" coloured />
  </AppCard>
  <AppCard v-if="pairOptions.length > 1" flush><TextTableView label="Each pair" :table="pairTable(report)" /></AppCard>
  <GamesCard :games :label-of="(bot) => labels[bot]" :chosen="[shown]">
    <SelectInput v-if="entrants.length > 1" v-model="shown" aria-label="Whose games" :options="entrants" />
  </GamesCard>
</template>

<style scoped src="../fault.css" />
