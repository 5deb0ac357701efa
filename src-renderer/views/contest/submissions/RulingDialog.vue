<script setup lang="ts">
import { ref, watch } from 'vue';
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

const rule = useAction(
  async () => {
    const target = { file: contest.file, submission: submission.id, reason: reason.value };
    if (ruling === 'override')
      await api.contestJudging.override({ ...target, verdict: verdict.value, points: points.value });
    else if (ruling === 'lift') await api.contestJudging.override({ ...target, verdict: null });
    else await api.contestJudging.ignore({ ...target, ignored: ruling === 'ignore' });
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
    <template #footer><DialogActions :label="words.action" :busy="rule.busy" :disabled="!reason.trim()" /></template>
  </AppDialog>
</template>
