<script setup lang="ts">
import { ref } from 'vue';
import type { CollectedFolder, CollectionPreview } from '../../../../src-shared/contract/contest-teams.ts';
import AppButton from '../../../components/AppButton.vue';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import TeamChoice from '../TeamChoice.vue';

const { folder } = defineProps<{ folder: CollectedFolder; preview: CollectionPreview }>();
defineEmits<{ choose: [team: string | null]; close: [] }>();
const team = ref(folder.team ?? '');
</script>

<template>
  <AppDialog
    open
    :title="`Whose is ${folder.folder}?`"
    @update:open="$emit('close')"
    @submit="team.trim() && $emit('choose', team)"
  >
    <TeamChoice v-model="team" :new-teams="preview.newTeams" :new-name="folder.newName" />
    <template #footer>
      <AppButton variant="ghost" @click="$emit('choose', null)">Leave this folder out</AppButton>
      <div class="grow" />
      <DialogActions label="Choose" />
    </template>
  </AppDialog>
</template>
