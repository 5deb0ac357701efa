<script setup lang="ts">
import { FilePlus, ListChecks, Plus, Save, Trophy } from '@lucide/vue';
import { computed, watch } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import { api, desktop } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import FormField from '../../../components/FormField.vue';
import LoadingState from '../../../components/LoadingState.vue';
import NumberInput from '../../../components/NumberInput.vue';
import PageHeader from '../../../components/PageHeader.vue';
import SelectInput from '../../../components/SelectInput.vue';
import StatementView from '../../../components/StatementView.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction, useAsync } from '../../../composables/async.ts';
import { useEditor } from '../../../stores/editor.ts';
import GroupCard from './GroupCard.vue';
import SolutionCard from './SolutionCard.vue';
import TestList from './TestList.vue';

const editor = useEditor();
const preview = useAsync((signal) => {
  const { statement, samples } = editor.problem;
  return api.packages.editor.preview({ statement, samples: samples.map((sample) => ({ ...sample })) }, { signal });
});
const ways = [
  { value: 'words', label: 'Word by word, in any letter case' },
  { value: 'case', label: 'Word by word, and case matters' },
  { value: 'exact', label: 'Exactly, spaces too' },
] as const;
const tolerances = computed(() =>
  [...new Set([0, 0.01, 0.001, 1e-4, 1e-6, 1e-9, editor.problem.tolerance])].map((value) => ({
    value,
    label: value ? `By ${value}` : 'Not at all',
  })),
);
const marks = computed(() => editor.problem.groups.reduce((sum, group) => sum + group.marks, 0));
const isSaved = computed(() => editor.path !== '' && !editor.changed);

const save = useAction(
  async (_signal, elsewhere: boolean) => {
    const name = editor.problem.name
      .trim()
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '');
    const folder =
      (!elsewhere && editor.path) ||
      (await desktop.saveDialog({ title: 'Name the problem’s folder', name: name || 'problem' }));
    if (folder) await editor.save(folder);
  },
  { inline: true },
);
watch(
  () => editor.problem,
  () => (save.error = null),
  { deep: true },
);
</script>

<template>
  <LoadingState v-if="!editor.ready" />
  <form
    v-else
    class="page"
    @submit.prevent="save.run(false)"
    @keydown.ctrl.s.prevent="save.run(false)"
    @keydown.meta.s.prevent="save.run(false)"
  >
    <PageHeader
      :title="editor.problem.name.trim() || 'New problem'"
      :subtitle="editor.path"
      :crumbs="[{ label: 'Packages', to: '/packages' }]"
    >
      <template #actions><AppButton :icon="FilePlus" @click="editor.start()">Start another</AppButton></template>
    </PageHeader>
    <div class="columns top">
      <AppCard title="Statement">
        <FormField label="Name"
          ><TextInput v-model="editor.problem.name" placeholder="Sum" maxlength="200" required autofocus
        /></FormField>
        <FormField label="Text" hint="Plain text will do. **Bold**, lists and $formulas$ work as in Markdown.">
          <TextInput
            v-model="editor.problem.statement"
            :rows="6"
            placeholder="Read two numbers, and print their sum."
          />
        </FormField>
      </AppCard>
      <AppCard title="What contestants see" role="region" aria-label="Preview">
        <AppNotice v-if="preview.error" tone="bad">{{ preview.error }}</AppNotice>
        <StatementView v-else-if="preview.data?.text.trim()" :statement="preview.data" />
        <p v-else class="muted">The text and the samples show here as you type.</p>
      </AppCard>
    </div>
    <div class="columns">
      <div class="stack">
        <AppCard title="Samples" subtitle="They are shown with the statement, and give no marks.">
          <TestList v-model="editor.problem.samples" kind="sample" />
        </AppCard>
        <GroupCard v-for="(_, index) in editor.problem.groups" :key="index" :index />
        <div class="row">
          <AppButton
            :icon="Plus"
            @click="editor.problem.groups.push({ marks: 50, whole: true, tests: [{ input: '', answer: '' }] })"
            >Add a group</AppButton
          >
        </div>
      </div>
      <div class="stack">
        <SolutionCard />
        <AppCard title="Judging">
          <div class="columns judging">
            <FormField label="Output is compared"
              ><SelectInput v-model="editor.problem.compare" :options="ways"
            /></FormField>
            <FormField label="Numbers may differ"
              ><SelectInput v-model="editor.problem.tolerance" :options="tolerances"
            /></FormField>
            <FormField label="Time limit (s)">
              <NumberInput
                :model-value="editor.problem.limits.cpuMs / 1000"
                :min="0.01"
                :max="3600"
                step="any"
                @update:model-value="editor.problem.limits.cpuMs = Math.round($event * 1000)"
              />
            </FormField>
            <FormField label="Memory limit (MB)"
              ><NumberInput v-model="editor.problem.limits.memoryMb" :min="1" :max="1_048_576"
            /></FormField>
          </div>
        </AppCard>
      </div>
    </div>
    <footer class="panel stack">
      <AppNotice v-if="save.error" tone="bad">{{ save.error }}</AppNotice>
      <AppNotice v-else-if="editor.outdated.length > 0 && editor.problem.solution.source.trim()" tone="warn">
        {{ editor.outdated[0].label }} has a new input, and still its old answer. Make the answers again.
      </AppNotice>
      <div class="row">
        <span class="muted grow" role="status"
          >{{ counted(marks, 'mark') }} ·
          {{ isSaved ? 'Saved. A contest keeps the copy that it was given.' : 'Not saved' }}</span
        >
        <template v-if="isSaved">
          <AppButton :icon="ListChecks" :to="{ path: '/packages/verify', query: { package: editor.path } }"
            >Verify</AppButton
          >
          <AppButton :icon="Trophy" :to="{ path: '/new', query: { package: editor.path } }">Use in a contest</AppButton>
        </template>
        <AppButton v-if="editor.path" :disabled="save.busy" @click="save.run(true)">Save as…</AppButton>
        <AppButton type="submit" variant="primary" :icon="Save" :busy="save.busy">{{
          editor.path ? 'Save' : 'Save…'
        }}</AppButton>
      </div>
    </footer>
  </form>
</template>

<style scoped>
.columns {
  --column: 400px;
}
.top {
  align-items: stretch;
}
.judging {
  --column: 200px;
}
footer {
  position: sticky;
  bottom: 12px;
  z-index: 3;
  padding: 10px 16px;
  box-shadow: var(--shadow-2);
}
/* What has the focus must not lie under the footer. */
form :deep(:is(input, textarea, select, button)) {
  scroll-margin-bottom: 90px;
}
</style>
