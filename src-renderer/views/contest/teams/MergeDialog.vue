<script setup lang="ts">
import { computed, ref } from 'vue';
import type { HostChange } from '../../../../src-shared/contract/contest-changes.ts';
import type { Team } from '../../../../src-shared/standings/facts.ts';
import { api } from '../../../api.ts';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import SelectInput from '../../../components/SelectInput.vue';
import { useAction } from '../../../composables/async.ts';
import { useContest } from '../../../stores/contest.ts';
import ChangeEffects from '../ChangeEffects.vue';
import { teamOptions } from './groups.ts';

const { team } = defineProps<{ team: Team }>();
const emit = defineEmits<{ close: [] }>();
const contest = useContest();

const into = ref('');
const others = [
  { value: '', label: 'Choose a team' },
  ...teamOptions(contest).filter(({ value }) => value !== team.id),
];
const change = computed((): HostChange => ({ kind: 'merge', team: team.id, into: into.value }));
const merge = useAction(
  async () => {
    contest.overview = await api.contestChanges.make({ file: contest.file, change: change.value });
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <AppDialog
    open
    :title="`Merge “${team.name}” into another team`"
    description="Its submissions and questions go to that team, and it is removed."
    :error="merge.error"
    @update:open="emit('close')"
    @submit="merge.run()"
  >
    <FormField label="The team that stays"><SelectInput v-model="into" :options="others" /></FormField>
    <ChangeEffects v-if="into" :change />
    <template #footer><DialogActions label="Merge" :busy="merge.busy" :disabled="!into" /></template>
  </AppDialog>
</template>
