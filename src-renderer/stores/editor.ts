import { watchDebounced } from '@vueuse/core';
import { get, set } from 'idb-keyval';
import { defineStore } from 'pinia';
import { computed, reactive, ref } from 'vue';
import { emptyProblem, labelledTests, type SimpleProblem, type TypedTest } from '../../src-shared/simple-problem.ts';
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

  /** What its folder held when the editor last read or wrote it. */
  const folderText = ref('');
  const readFolder = (folder: string): Promise<string> =>
    api.packages.editor.open({ path: folder }).then(JSON.stringify, () => '');

  /** The answer that each test had when its input was last changed. */
  const answersBefore = reactive(new Map<TypedTest, string>());
  const outdated = computed(() =>
    labelledTests(problem.value).filter(
      ({ test }) => test.answer.trim() !== '' && answersBefore.get(test) === test.answer,
    ),
  );

  const ready = ref(false);
  const restoring = get<string[]>(key)
    .then((kept) => {
      if (!kept) return;
      problem.value = JSON.parse(kept[0]);
      [, savedText.value, path.value, folderText.value = ''] = kept;
    })
    .finally(() => (ready.value = true));
  watchDebounced([text, savedText, path, folderText], (state) => set(key, [...state]), {
    debounce: 200,
    maxWait: 1000,
  });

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
    folderText.value = folder && text.value;
    answersBefore.clear();
    return true;
  }

  async function save(folder: string): Promise<void> {
    const now = folder === path.value ? await readFolder(folder) : '';
    const question = {
      title: 'Save over the changes in its folder?',
      text: `${folder} has been changed outside the editor. To keep both, use “Save as”.`,
      action: 'Save over them',
      danger: true,
    };
    if (now && now !== folderText.value && !(await confirm(question))) return;
    const saving = text.value;
    await api.packages.editor.save({ path: folder, problem: plain(), replace: folder === path.value });
    [savedText.value, path.value, folderText.value] = [saving, folder, await readFolder(folder)];
  }

  return { problem, path, changed, ready, answersBefore, outdated, plain, start, save };
});
