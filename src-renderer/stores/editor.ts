import { watchDebounced } from '@vueuse/core';
import { get, set } from 'idb-keyval';
import { defineStore } from 'pinia';
import { computed, ref } from 'vue';
import { emptyProblem, type SimpleProblem } from '../../src-shared/simple-problem.ts';
import { api } from '../api.ts';
import { confirm } from '../composables/confirm.ts';

const key = 'problem editor';

/** The problem that is being written. It outlives its screen and the window, saved or not. */
export const useEditor = defineStore('editor', () => {
  const problem = ref(emptyProblem());
  /** Its folder, once it has one. */
  const path = ref('');
  const text = computed(() => JSON.stringify(problem.value));
  const savedText = ref(text.value);
  const changed = computed(() => text.value !== savedText.value);
  /** Without what makes it reactive, which cannot be sent. */
  const plain = (): SimpleProblem => JSON.parse(text.value);

  const ready = ref(false);
  const restoring = get<string[]>(key)
    .then((kept) => kept && ([problem.value, savedText.value, path.value] = [JSON.parse(kept[0]), kept[1], kept[2]]))
    .finally(() => (ready.value = true));
  watchDebounced([text, savedText, path], (state) => set(key, [...state]), { debounce: 200, maxWait: 1000 });

  /** The one in this folder, or an empty one. Resolves to false if the user would rather keep what is not saved. */
  async function start(folder = ''): Promise<boolean> {
    await restoring;
    const next = folder ? await api.packages.editor.open({ path: folder }) : emptyProblem();
    const question = `What you have changed in ${problem.value.name.trim() || 'the problem that is being written'} is not saved.`;
    if (
      changed.value &&
      !(await confirm({ title: 'Discard your changes?', text: question, action: 'Discard', danger: true }))
    )
      return false;
    [problem.value, path.value] = [next, folder];
    savedText.value = text.value;
    return true;
  }

  async function save(folder: string): Promise<void> {
    const saving = text.value;
    await api.packages.editor.save({ path: folder, problem: plain(), replace: folder === path.value });
    [savedText.value, path.value] = [saving, folder];
  }

  return { problem, path, changed, ready, plain, start, save };
});
