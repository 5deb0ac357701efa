<script setup lang="ts">
import { computed, ref } from 'vue';
import type { CollectionPreview } from '../../../../src-shared/contract/contest-teams.ts';
import { counted } from '../../../../src-shared/format.ts';
import AppButton from '../../../components/AppButton.vue';
import AppDialog from '../../../components/AppDialog.vue';
import AppNotice from '../../../components/AppNotice.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import SelectInput from '../../../components/SelectInput.vue';
import ProblemSelect from '../ProblemSelect.vue';
import type { Item } from './items.ts';
import TeamChoice from '../TeamChoice.vue';

const { item, preview } = defineProps<{ item: Item; preview: CollectionPreview }>();
defineEmits<{
  assign: [path: string, team: string, problem: string];
  leaveOut: [path: string];
  forget: [];
  close: [];
}>();
const [path, team, problem] = [ref(item.path), ref(item.team ?? ''), ref(item.problem ?? '')];

/** The item itself, each of its files, and the folders around it up to its team's. */
const extents = computed(() => {
  const all = [...preview.skipped.map(({ path }) => path), ...preview.programs.flatMap(({ files }) => files)];
  const parts = item.path.split('/');
  const top = item.folder === undefined ? -1 : parts.indexOf(item.folder);
  const around = top < 0 ? [] : parts.slice(top + 1).map((_, up) => parts.slice(0, -1 - up).join('/'));
  return [...new Set([item.path, ...around, ...item.files.slice(0, 50)])].flatMap((value) => {
    const count = all.filter((file) => file.startsWith(`${value}/`)).length;
    if (count === 1 && value !== item.path) return [];
    return { value, label: count > 0 ? `${value}/ (${counted(count, 'file')}, as one program)` : value };
  });
});
const isStored = preview.programs.some((program) => program.path === item.path && program.known);
</script>

<template>
  <AppDialog
    open
    title="Place a program"
    :description="item.reason"
    @update:open="$emit('close')"
    @submit="team.trim() && $emit('assign', path, team, problem)"
  >
    <FormField label="Take"><SelectInput v-model="path" :options="extents" /></FormField>
    <TeamChoice v-model="team" :new-teams="preview.newTeams" />
    <FormField label="Problem"><ProblemSelect v-model="problem" none="Which problem?" judgeable required /></FormField>
    <AppNotice v-if="isStored">
      What was collected stays where it is. Move or ignore it under Submissions, or undo the collection in the Log.
    </AppNotice>
    <template #footer>
      <AppButton variant="ghost" @click="$emit('leaveOut', path)">Leave it out</AppButton>
      <AppButton v-if="item.byHand" variant="ghost" @click="$emit('forget')">Unassign</AppButton>
      <div class="grow" />
      <DialogActions label="Assign" />
    </template>
  </AppDialog>
</template>
