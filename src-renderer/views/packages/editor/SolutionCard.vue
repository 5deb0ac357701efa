<script setup lang="ts">
import { WandSparkles } from '@lucide/vue';
import { computed, ref } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import { labelledTests } from '../../../../src-shared/simple-problem.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import SelectInput from '../../../components/SelectInput.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction, useAsync } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { toast } from '../../../composables/toast.ts';
import { useEditor } from '../../../stores/editor.ts';

const editor = useEditor();
const languages = useAsync((signal) => api.languages.list(undefined, { signal }));
const options = computed(() => {
  const here = (languages.data ?? []).filter(({ missing, extensions }) => !missing && extensions.length > 0);
  const { extension } = editor.problem.solution;
  const known = here.map(({ name, extensions }) => ({ value: extensions[0], label: name }));
  return known.some(({ value }) => value === extension) ? known : [{ value: extension, label: extension }, ...known];
});

const answers = ref<string[]>([]);
const tests = computed(() => labelledTests(editor.problem));
const make = useAction(
  async (signal) => {
    const { solution, limits } = editor.plain();
    const asked = tests.value;
    if (asked.length === 0) throw new Error('Type the input of a test first.');
    const inputs = asked.map(({ label, test }) => ({ label, input: test.input }));
    answers.value = [];
    for await (const answer of await api.packages.editor.answers({ solution, limits, inputs }, { signal }))
      answers.value.push(answer);
    signal.throwIfAborted();
    const words = (text: string): string => text.trim().split(/\s+/).join(' ');
    const differing = asked.filter(
      ({ test }, index) => test.answer.trim() !== '' && words(test.answer) !== words(answers.value[index]),
    );
    const text = `It gives another answer than yours for ${counted(differing.length, 'test')}, first for ${differing[0]?.label.toLowerCase()}.`;
    if (differing.length > 0 && !(await confirm({ title: 'Take the solution’s answers?', text, action: 'Take them' })))
      return;
    asked.forEach(({ test }, index) => (test.answer = answers.value[index]));
    editor.answersBefore.clear();
    toast.success(`Made ${counted(asked.length, 'answer')}.`);
  },
  { inline: true },
);
</script>

<template>
  <AppCard title="Solution" subtitle="With one, you type only the inputs. Contestants never see it.">
    <TextInput
      v-model="editor.problem.solution.source"
      class="mono"
      aria-label="The solution’s source"
      :rows="5"
      wrap="off"
      spellcheck="false"
    />
    <div class="row">
      <SelectInput v-model="editor.problem.solution.extension" aria-label="The solution’s language" :options />
      <AppButton :icon="WandSparkles" :disabled="make.busy" @click="make.run()">Make the answers</AppButton>
    </div>
    <ProgressBar
      v-if="make.busy"
      label="Running the solution"
      :done="answers.length"
      :total="tests.length"
      @cancel="make.cancel()"
    />
    <AppNotice v-if="make.error" tone="bad">{{ make.error }}</AppNotice>
  </AppCard>
</template>
