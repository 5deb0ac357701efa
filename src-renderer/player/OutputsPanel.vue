<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import type { Outputs, ReplayHeader } from '../../src-shared/replay/replay.ts';
import { escapeControls } from '../../src-shared/text.ts';

/** A batch run's input, the answer and its own output, with their first difference marked. */
const { test, outputs } = defineProps<{ test: ReplayHeader['test']; outputs: Outputs }>();

const plain = (text: string): string => text.replaceAll('\t', '    ').split(/\r?\n/).map(escapeControls).join('\n');
/** A difference in spacing, or the end of a text, has nothing to colour. */
const visible = (mark: string): string =>
  plain(mark.replaceAll(' ', '·').replaceAll('\t', '→').replaceAll('\n', '↵\n')) || '(nothing)';

const columns = computed(() => {
  const { actual, expected, marked } = outputs;
  const input = { before: test.text, mark: '', after: test.cut ? '…' : '' };
  return [
    { title: 'Input', text: input, tone: '' },
    ...(expected ? [{ title: 'Expected output', text: expected, tone: marked ? 'good' : '' }] : []),
    { title: 'The program’s output', text: actual, tone: marked ? 'bad' : '' },
  ];
});

const root = useTemplateRef('root');
onMounted(() => {
  for (const mark of root.value?.querySelectorAll('mark') ?? [])
    mark.parentElement?.scrollTo({ top: mark.offsetTop - 60, left: mark.offsetLeft - 120 });
});
</script>

<template>
  <div ref="root" class="outputs">
    <section v-for="{ title, text, tone } in columns" :key="title" :aria-label="title">
      <h3>{{ title }}</h3>
      <p v-if="!tone && !text.before && !text.after" class="muted">Nothing</p>
      <!-- prettier-ignore -->
      <pre v-else class="mono" tabindex="0">{{ plain(text.before) }}<mark v-if="tone" :data-tone="tone" title="The first difference">{{ visible(text.mark) }}</mark>{{ plain(text.after) }}</pre>
    </section>
  </div>
</template>

<style scoped>
.outputs {
  display: grid;
  grid-auto-columns: minmax(0, 1fr);
  grid-auto-flow: column;
  gap: 10px;
  min-height: 0;
  padding: 12px;
}
section {
  display: flex;
  flex-direction: column;
  gap: 6px;
  min-height: 0;
}
pre {
  position: relative;
  flex: 1 1 0;
  padding: 8px 10px;
  overflow: auto;
  background: var(--surface-2);
  border-radius: var(--radius);
}
mark {
  color: var(--tone);
  font-weight: 650;
  background: var(--tone-soft);
  border-radius: 2px;
  outline: 1px solid var(--tone);
}
@container player (width < 600px) {
  .outputs {
    grid-auto-flow: row;
    grid-auto-rows: minmax(0, 1fr);
  }
}
</style>
