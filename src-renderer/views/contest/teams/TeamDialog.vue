<script setup lang="ts">
import { reactive, ref } from 'vue';
import { teamStatuses, type Team } from '../../../../src-shared/standings/facts.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import SelectInput from '../../../components/SelectInput.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction } from '../../../composables/async.ts';
import { useContest } from '../../../stores/contest.ts';
import ChangeEffects from '../ChangeEffects.vue';
import { useHostChange } from '../changes.ts';
import { groupNames } from './groups.ts';
import { statusLooks } from './statuses.ts';

/** Without a team, it adds one. */
const { team } = defineProps<{ team?: Team }>();
const emit = defineEmits<{ close: []; merge: [] }>();
const contest = useContest();
const { file } = contest;

const draft = reactive({
  name: team?.name ?? '',
  organisation: team?.organisation ?? '',
  status: team?.status ?? 'ranked',
  reason: '',
});
const groupLines = ref(team ? groupNames(contest, team).join('\n') : '');

const makeChange = useHostChange();
const act = useAction(
  async (_, verb: 'save' | 'remove') => {
    const groups = groupLines.value
      .split('\n')
      .map((name) => name.trim())
      .filter(Boolean);
    const change = { file, ...draft, groups, reason: draft.reason || undefined };
    const question = {
      title: `Remove “${team?.name}”?`,
      text: 'Its code stops working.',
      action: 'Remove the team',
      danger: true,
    };
    if (!team) await api.contestTeams.add(change);
    else if (verb === 'save') await api.contestTeams.update({ ...change, team: team.id });
    else if (!(await makeChange({ kind: 'remove team', team: team.id }, question))) return;
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <AppDialog
    open
    :title="team ? 'Edit the team' : 'Add a team'"
    :error="act.error"
    @update:open="emit('close')"
    @submit="act.run('save')"
  >
    <FormField label="Name"><TextInput v-model="draft.name" required /></FormField>
    <FormField label="Organisation"><TextInput v-model="draft.organisation" /></FormField>
    <FormField label="Groups" hint="One on each line, such as a class. Each group has a ranking of its own."
      ><TextInput v-model="groupLines" :rows="2"
    /></FormField>
    <FormField label="Status" :hint="statusLooks[draft.status].meaning">
      <SelectInput
        v-model="draft.status"
        :options="teamStatuses.map((value) => ({ value, label: statusLooks[value].label }))"
      />
    </FormField>
    <FormField v-if="team && draft.status !== team.status" label="Reason" hint="It goes into the log."
      ><TextInput v-model="draft.reason" maxlength="2000"
    /></FormField>
    <ChangeEffects
      v-if="team && draft.status !== team.status"
      :change="{ kind: 'team', team: team.id, status: draft.status }"
    />
    <template #footer>
      <AppButton v-if="team" variant="danger" @click="act.run('remove')">Remove</AppButton>
      <AppButton v-if="team && !team.solver" @click="emit('merge')">Merge…</AppButton>
      <div class="grow" />
      <DialogActions :label="team ? 'Save' : 'Add'" :busy="act.busy" />
    </template>
  </AppDialog>
</template>
