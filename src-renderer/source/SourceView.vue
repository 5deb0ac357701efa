<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue';
import VirtualList from '../components/VirtualList.vue';
import { sourceLines, type SourceLine } from './lines.ts';

/** With `earlier` it shows what changed, from the first change. */
const { path, text, earlier } = defineProps<{ path: string; text: string; earlier?: string }>();

const rowHeight = 20;
const list = useTemplateRef('list');
const lines = computed(() => sourceLines(path, text, earlier));
const widthOf = ({ tokens }: SourceLine): number =>
  tokens.reduce((sum, token) => sum + token.text.replaceAll('\t', '    ').length, 0);
const width = computed(() => lines.value.reduce((most, line) => Math.max(most, widthOf(line)), 0));
const signOf = (line: SourceLine): string => (line.before === undefined ? '+' : line.after === undefined ? '−' : '');

watch(lines, () => list.value?.scrollToIndex(Math.max(0, lines.value.findIndex(signOf) - 3), 'start'), {
  flush: 'post',
});
</script>

<template>
  <VirtualList
    ref="list"
    class="source mono"
    role="region"
    :aria-label="path"
    :style="{ '--list-width': `${width + 16}ch`, height: `${lines.length * rowHeight + 28}px` }"
    :count="lines.length"
    :row-height="rowHeight"
  >
    <template #default="{ index }">
      <div class="line" :data-sign="signOf(lines[index])">
        <span v-if="earlier !== undefined" class="number">{{ lines[index].before }}</span>
        <span class="number">{{ lines[index].after }}</span>
        <span class="sign">{{ signOf(lines[index]) }}</span>
        <span class="code"
          ><span v-for="(token, at) in lines[index].tokens" :key="at" :class="token.kind">{{ token.text }}</span></span
        >
      </div>
    </template>
  </VirtualList>
</template>

<style scoped>
.source {
  max-height: max(240px, 100vh - 376px);
  padding-block: 8px;
}
.line {
  display: flex;
  line-height: 20px;
}
.line[data-sign='+'] {
  background: var(--good-soft);
}
.line[data-sign='−'] {
  background: var(--bad-soft);
}
.number,
.sign {
  flex: none;
  width: 6ch;
  color: var(--text-3);
  text-align: right;
  user-select: none;
}
.sign {
  width: 3ch;
  text-align: center;
}
.code {
  white-space: pre;
  tab-size: 4;
}
.hljs-keyword,
.hljs-literal {
  color: var(--accent-text);
}
.hljs-string,
.hljs-regexp {
  color: var(--good);
}
.hljs-number,
.hljs-meta {
  color: var(--warn);
}
.hljs-type,
.hljs-built_in,
.hljs-title {
  color: var(--info);
}
.hljs-comment {
  color: var(--text-3);
}
</style>
