<script setup lang="ts">
import { computed, reactive } from 'vue';
import type { HostChange } from '../../../../src-shared/contract/contest-changes.ts';
import type { SubmissionSummary } from '../../../../src-shared/contract/contest-types.ts';
import { formatContestTime, contestTime } from '../../../../src-shared/standings/clock.ts';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import MomentInput from '../../../components/MomentInput.vue';
import SelectInput from '../../../components/SelectInput.vue';
import { useAction } from '../../../composables/async.ts';
import { canJudge, useContest } from '../../../stores/contest.ts';
import ChangeEffects from '../ChangeEffects.vue';
import { useHostChange } from '../changes.ts';
import { teamOptions } from '../teams/groups.ts';

const { submission } = defineProps<{ submission: SubmissionSummary }>();
const emit = defineEmits<{ close: [] }>();
const contest = useContest();

const given = { team: submission.team, problem: submission.problem, at: submission.at };
const draft = reactive({ ...given });
const isMoved = computed(() => JSON.stringify(draft) !== JSON.stringify(given));
const change = computed((): HostChange => ({ kind: 'move', submission: submission.id, ...draft }));
const problems = contest.overview.problems
  .filter(({ id }) => id === given.problem || canJudge(contest, id))
  .map(({ id, title }) => ({ value: id, label: title }));
const timeHint = computed(() => {
  const { clock } = contest.overview.settings;
  return clock?.start ? `The contest's clock showed ${formatContestTime(contestTime(clock, draft.at))}.` : undefined;
});

const makeChange = useHostChange({ shown: true });
const move = useAction(
  async () => {
    if (await makeChange(change.value, { title: 'Move it all the same?', action: 'Move' })) emit('close');
  },
  { inline: true },
);
</script>

<template>
  <AppDialog open title="Move the submission" :error="move.error" @update:open="emit('close')" @submit="move.run()">
    <div class="columns">
      <FormField label="Team"><SelectInput v-model="draft.team" :options="teamOptions(contest)" /></FormField>
      <FormField label="Problem"><SelectInput v-model="draft.problem" :options="problems" /></FormField>
    </div>
    <FormField label="Counts as made at" :hint="timeHint"><MomentInput v-model="draft.at" /></FormField>
    <ChangeEffects v-if="isMoved" :change />
    <template #footer><DialogActions label="Move" :busy="move.busy" :disabled="!isMoved" /></template>
  </AppDialog>
</template>
