<script setup lang="ts">
import { ref, watch } from 'vue';
import type { HostChange } from '../../../../src-shared/contract/contest-changes.ts';
import type { SubmissionDetail } from '../../../../src-shared/contract/contest-types.ts';
import { verdictNames, verdicts, type Verdict } from '../../../../src-shared/run.ts';
import { rules } from '../../../../src-shared/standings/rules/index.ts';
import { api } from '../../../api.ts';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import NumberInput from '../../../components/NumberInput.vue';
import SelectInput from '../../../components/SelectInput.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction } from '../../../composables/async.ts';
import { useContest } from '../../../stores/contest.ts';
import ChangeEffects from '../ChangeEffects.vue';

export type Ruling = 'override' | 'lift' | 'ignore' | 'count';

const { ruling, submission } = defineProps<{ ruling: Ruling; submission: SubmissionDetail }>();
const emit = defineEmits<{ close: [] }>();
const contest = useContest();

const words = {
  override: {
    title: 'Override the result',
    action: 'Override',
    description: 'Your result stays in force through any rejudge.',
  },
  lift: { title: 'Lift the override', action: 'Lift', description: "The judge's own result counts again." },
  ignore: {
    title: 'Ignore this submission',
    action: 'Ignore',
    description: 'It stays in the file, and leaves the standings.',
  },
  count: { title: 'Count this submission again', action: 'Count it', description: 'It returns to the standings.' },
}[ruling];

const verdict = ref<Verdict>(submission.override?.verdict ?? 'AC');
const points = ref(submission.override?.points ?? 100);
const reason = ref('');
watch(verdict, () => (points.value = verdict.value === 'AC' ? 100 : 0));

function changeFor(reason: string): HostChange {
  const target = { submission: submission.id, reason };
  if (ruling === 'override') return { kind: 'override', ...target, verdict: verdict.value, points: points.value };
  return ruling === 'lift'
    ? { kind: 'override', ...target, verdict: null }
    : { kind: 'ignore', ...target, ignored: ruling === 'ignore' };
}

const rule = useAction(
  async () => {
    await api.contestChanges.make({ file: contest.file, change: changeFor(reason.value) });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <AppDialog
    open
    :title="words.title"
    :description="words.description"
    :error="rule.error"
    @update:open="emit('close')"
    @submit="rule.run()"
  >
    <div v-if="ruling === 'override'" class="columns">
      <FormField label="Verdict"
        ><SelectInput v-model="verdict" :options="verdicts.map((value) => ({ value, label: verdictNames[value] }))"
      /></FormField>
      <FormField
        v-if="!rules[contest.overview.settings.rule].passFail"
        label="Points"
        hint="Before the problem's weight."
        ><NumberInput v-model="points" :min="0" :max="1_000_000" step="any"
      /></FormField>
    </div>
    <FormField label="Reason" hint="It goes into the log."
      ><TextInput v-model="reason" maxlength="2000" required
    /></FormField>
    <ChangeEffects :change="changeFor('A preview')" />
    <template #footer><DialogActions :label="words.action" :busy="rule.busy" :disabled="!reason.trim()" /></template>
  </AppDialog>
</template>
