<script setup lang="ts">
import { FileUp, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { counted, formatPoints } from '../../../../src-shared/format.ts';
import { isBlank } from '../../../../src-shared/simple-problem.ts';
import { api, desktop, pathsOf } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import CheckboxInput from '../../../components/CheckboxInput.vue';
import DropZone from '../../../components/DropZone.vue';
import FormField from '../../../components/FormField.vue';
import NumberInput from '../../../components/NumberInput.vue';
import { useAction } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { toast } from '../../../composables/toast.ts';
import { useEditor } from '../../../stores/editor.ts';
import TestList from './TestList.vue';

const { index } = defineProps<{ index: number }>();
const editor = useEditor();
const group = computed(() => editor.problem.groups[index]);
const isAlone = computed(() => editor.problem.groups.length === 1);
const title = computed(() => (isAlone.value ? 'Secret tests' : `Group ${index + 1}`));
const count = computed(() => group.value.tests.filter((test) => !isBlank(test)).length);
const worth = computed(() => {
  if (count.value === 0) return 'Programs are marked on these. Type them, or drop their files here.';
  return group.value.whole
    ? `${counted(group.value.marks, 'mark')} for passing all.`
    : `Each is worth ${formatPoints(group.value.marks / count.value)} marks.`;
});

const take = useAction(async (signal, paths: string[]) => {
  if (paths.length === 0) return;
  const { tests, unused } = await api.packages.editor.readTests({ paths }, { signal });
  const withNew = (old: typeof group.value.tests, samples: boolean): typeof old => [
    ...old.filter((test) => !isBlank(test)),
    ...tests.flatMap(({ sample, ...test }) =>
      sample === samples && !old.some(({ input }) => input === test.input) ? test : [],
    ),
  ];
  editor.problem.samples = withNew(editor.problem.samples, true);
  group.value.tests = withNew(group.value.tests, false);
  if (unused.length > 0)
    toast.info(`${counted(unused.length, 'file')} had no place in a test: ${unused.slice(0, 5).join(', ')}`);
});
const browse = async (): Promise<void> => take.run(await desktop.openDialog({ title: 'Choose tests', kind: 'files' }));

async function remove(): Promise<void> {
  const question = {
    title: `Remove group ${index + 1}?`,
    text: `It has ${counted(count.value, 'test')}.`,
    action: 'Remove',
    danger: true,
  };
  if (count.value === 0 || (await confirm(question))) editor.problem.groups.splice(index, 1);
}
</script>

<template>
  <DropZone overlay label="Drop tests to add them" @drop="take.run(pathsOf($event))">
    <AppCard :title :subtitle="worth" role="group" :aria-label="title">
      <template v-if="!isAlone" #actions
        ><AppButton size="sm" :icon="Trash2" @click="remove">Remove the group</AppButton></template
      >
      <div class="row marks">
        <FormField label="Marks"><NumberInput v-model="group.marks" :min="0" :max="1_000_000" /></FormField>
        <CheckboxInput v-model="group.whole" label="All or nothing" hint="No marks unless every test here passes." />
      </div>
      <TestList v-model="group.tests" kind="test">
        <AppButton size="sm" :icon="FileUp" :busy="take.busy" @click="browse">From files…</AppButton>
      </TestList>
    </AppCard>
  </DropZone>
</template>

<style scoped>
.marks {
  gap: 20px;
  align-items: end;
}
</style>
