<script setup lang="ts">
import { refDebounced, refThrottled } from '@vueuse/core';
import { computed, ref, shallowRef, watch } from 'vue';
import { counted } from '../../src-shared/format.ts';
import { Entry } from '../../src-shared/replay/replay.ts';
import SearchInput from '../components/SearchInput.vue';
import SelectInput from '../components/SelectInput.vue';
import DialogueList from './DialogueList.vue';
import { rowText } from './row-text.ts';
import { listRows, neighbourStep, type RowFilter } from './rows.ts';
import type { Run } from './run.ts';

const { run, step, agent } = defineProps<{
  run: Run;
  step: number;
  agent: number | null;
  marked: number | null;
  playing: boolean;
  secret: boolean;
}>();
const emit = defineEmits<{ seek: [step: number] }>();

// Nobody reads sixty lists a second, and laying one out is the dearest part of a frame.
const calmStep = refThrottled(
  computed(() => step),
  100,
);

const typed = ref('');
const search = refDebounced(typed, 120);
const kind = shallowRef<RowFilter['kind']>(null);
const kinds = computed(() => [
  { label: 'All lines', value: null },
  ...(run.story?.kinds.map((label, index) => ({ label, value: { command: index + 1 } })) ?? [
    { label: 'The program’s', value: { entry: Entry.program } },
    { label: 'The judge’s', value: { entry: Entry.judge } },
  ]),
  { label: 'Standard error', value: { entry: Entry.stderr } },
]);
const rows = computed(() => listRows(run, { search: search.value, agent, kind: kind.value }));
const filtered = computed(() => search.value !== '' || agent !== null || kind.value !== null);

/** A row that was clicked is shown whole, if the list had to cut it short. */
const picked = ref<{ step: number; text: string } | null>(null);
watch(rows, () => (picked.value = null));

function pick(index: number, target: number): void {
  const { program, judge } = rowText(run, rows.value, index, 65_536);
  const text = [program, judge].filter(Boolean).join('\n');
  picked.value = program.length > 18 || judge.length > 6 ? { step: target, text } : null;
  emit('seek', target);
}

function jump(direction: 1 | -1): void {
  const target = neighbourStep(run, rows.value, step, direction);
  if (target !== null) emit('seek', target);
}
defineExpose({ jump });
</script>

<template>
  <div class="dialogue">
    <div class="filters">
      <SearchInput v-model="typed" label="Search" @keydown.enter="jump($event.shiftKey ? -1 : 1)" />
      <SelectInput v-model="kind" :options="kinds" aria-label="Kind of line" />
    </div>
    <DialogueList :run :rows :step="playing ? calmStep : step" :marked :secret @pick="pick" />
    <pre v-if="picked?.step === step" class="whole" tabindex="0">{{ picked.text }}</pre>
    <p v-if="filtered || rows.entries.length === 0" class="muted small count" role="status">
      <template v-if="!filtered">Nothing has been said.</template>
      <template v-else-if="rows.entries.length === 0">No line matches.</template>
      <template v-else
        >{{ counted(rows.entries.length, 'line') }}. <kbd>N</kbd> and <kbd>P</kbd> go through them.</template
      >
    </p>
  </div>
</template>

<style scoped>
.dialogue {
  display: flex;
  flex-direction: column;
  min-height: 0;
  overflow: hidden;
}
.filters {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(0, 140px);
  gap: 6px;
  padding: 8px 10px 5px;
  font-size: 12.5px;
}
.filters :deep(:is(.search, .select, .input)) {
  width: 100%;
  min-width: 0;
}
.whole,
.count {
  flex: none;
  padding: 6px 12px;
  border-top: 1px solid var(--border);
}
.whole {
  max-height: 30%;
  overflow: auto;
  font-size: 11.5px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
