<script setup lang="ts">
import { useObjectUrl } from '@vueuse/core';
import 'katex/dist/katex.min.css';
import { computed, useTemplateRef, watchPostEffect } from 'vue';
import type { Statement } from '../../src-shared/statement.ts';
import { renderStatement } from './statement.ts';

const { statement } = defineProps<{ statement: Statement }>();
const article = useTemplateRef('article');

const pdfUrl = useObjectUrl(
  computed(() => {
    if (statement.format !== 'pdf') return undefined;
    return new Blob([Uint8Array.from(atob(statement.text), (byte) => byte.charCodeAt(0))], { type: 'application/pdf' });
  }),
);

watchPostEffect(() => article.value?.replaceChildren(renderStatement(statement)));
</script>

<template>
  <iframe v-if="statement.format === 'pdf'" :src="`${pdfUrl}#navpanes=0&view=FitH`" title="Statement" />
  <article v-else ref="article" class="statement" />
</template>

<style scoped>
iframe {
  width: 100%;
  height: 75vh;
  border: 0;
  border-radius: var(--radius);
}
.statement {
  max-width: 74ch;
  font-size: 14.5px;
  line-height: 1.65;
  overflow-wrap: break-word;
  contain: paint;
}
.statement :deep(:is(p, ul, ol, pre, table, blockquote)) {
  margin-bottom: 0.9em;
}
.statement :deep(h1) {
  margin-bottom: 0.6em;
}
.statement :deep(:is(h2, h3)) {
  margin: 1.5em 0 0.4em;
  font-size: 16px;
}
.statement :deep(code) {
  padding: 1px 4px;
  background: var(--surface-3);
  border-radius: 4px;
}
.statement :deep(pre) {
  padding: 10px 14px;
  white-space: pre-wrap;
  background: var(--surface-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.statement :deep(pre code) {
  padding: 0;
  background: none;
}
.statement :deep(table) {
  border-collapse: collapse;
}
.statement :deep(:is(th, td)) {
  padding: 5px 12px;
  text-align: left;
  border: 1px solid var(--border);
}
.statement :deep(table[data-sample]) {
  width: 100%;
  margin-top: 0.9em;
  table-layout: fixed;
}
.statement :deep(td pre) {
  margin: 0;
  padding: 0;
  background: none;
  border: 0;
}
.statement :deep(figure) {
  margin: 1em 0;
  text-align: center;
}
.statement :deep(figcaption) {
  margin-bottom: 0.9em;
  color: var(--text-3);
  font-size: 12px;
}
.statement :deep(th) {
  white-space: nowrap;
  background: var(--surface-2);
}
.statement :deep(blockquote) {
  margin-inline: 0;
  padding-left: 14px;
  color: var(--text-2);
  border-left: 3px solid var(--border-strong);
}
.statement :deep(hr) {
  margin: 1.5em 0 0.9em;
  border: 0;
  border-top: 1px solid var(--border);
}
.statement :deep([align='center'] table) {
  margin-inline: auto;
}
.statement :deep(img) {
  max-width: 100%;
  max-height: 420px;
  object-fit: contain;
  background: white;
  border-radius: 4px;
}
.statement :deep(.katex) {
  font-size: 1.12em;
}
.statement :deep(.katex-display) {
  /* An equation's number reaches a little past its line. */
  padding: 2px 4px;
  overflow: auto hidden;
}
</style>
