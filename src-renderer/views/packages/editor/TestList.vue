<script setup lang="ts">
import { Plus, Trash2 } from '@lucide/vue';
import { nextTick, useTemplateRef } from 'vue';
import { formatBytes } from '../../../../src-shared/format.ts';
import type { TypedTest } from '../../../../src-shared/simple-problem.ts';
import AppButton from '../../../components/AppButton.vue';
import IconButton from '../../../components/IconButton.vue';
import TextInput from '../../../components/TextInput.vue';
import { useEditor } from '../../../stores/editor.ts';

/** Inputs beside their answers. `kind` is what one of them is called. */
defineProps<{ kind: 'sample' | 'test' }>();
const tests = defineModel<TypedTest[]>({ required: true });

/** A box with more would make typing anywhere slow. */
const maxShown = 20_000;
const parts = ['input', 'answer'] as const;
const editor = useEditor();
const root = useTemplateRef('root');

async function add(): Promise<void> {
  tests.value.push({ input: '', answer: '' });
  await nextTick();
  [...(root.value?.querySelectorAll('textarea') ?? [])].at(-2)?.focus();
}
</script>

<template>
  <div ref="root" class="stack tight">
    <div v-if="tests.length > 0" class="test muted small" aria-hidden="true">
      <span /><span>Input</span><span>Answer</span>
    </div>
    <div v-for="(test, index) in tests" :key="index" class="test">
      <span class="muted num">{{ index + 1 }}</span>
      <template v-for="part in parts" :key="part">
        <p v-if="test[part].length > maxShown" class="muted truncate">
          {{ formatBytes(test[part].length) }}: {{ test[part].slice(0, 80) }}
        </p>
        <TextInput
          v-else
          v-model="test[part]"
          class="mono"
          :rows="2"
          wrap="off"
          spellcheck="false"
          :aria-label="`The ${part} of ${kind} ${index + 1}`"
          @update:model-value="part === 'input' && editor.answersBefore.set(test, test.answer)"
        />
      </template>
      <IconButton :icon="Trash2" :label="`Remove ${kind} ${index + 1}`" @click="tests.splice(index, 1)" />
    </div>
    <div class="row">
      <AppButton size="sm" :icon="Plus" @click="add">Add a {{ kind }}</AppButton
      ><slot />
    </div>
  </div>
</template>

<style scoped>
.test {
  display: grid;
  grid-template-columns: 2em repeat(2, minmax(0, 1fr)) 32px;
  gap: 8px;
  align-items: center;
}
.row {
  margin-top: 4px;
}
</style>
