<script setup lang="ts">
import { onScopeDispose, ref } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import { freezeTime } from '../../../../src-shared/standings/clock.ts';
import { frozenPagesNote } from '../../../../src-shared/take-home.ts';
import { api, desktop } from '../../../api.ts';
import AppDialog from '../../../components/AppDialog.vue';
import AppNotice from '../../../components/AppNotice.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import { useAction } from '../../../composables/async.ts';
import { announceSaved } from '../../../shell/saved.ts';
import { useContest } from '../../../stores/contest.ts';
import TeamSelect from '../TeamSelect.vue';

const emit = defineEmits<{ close: [] }>();
const contest = useContest();
const { file } = contest;
const team = ref('');

const write = useAction(
  async (signal) => {
    const [folder] = await desktop.openDialog({ title: 'Choose a folder for the pages', kind: 'folder' });
    if (!folder) return;
    const paths = await api.contestResults.takeHome({ file, folder, team: team.value || undefined }, { signal });
    announceSaved(paths[0] ?? folder, counted(paths.length, 'page'));
    emit('close');
  },
  { inline: true },
);
onScopeDispose(write.cancel);
</script>

<template>
  <AppDialog
    open
    title="Take-home pages"
    description="One page for each team, with its own results and replays. It opens in any browser, without a network."
    :error="write.error"
    @update:open="emit('close')"
    @submit="write.run()"
  >
    <FormField label="For" hint="Replays show any secret tests, so hand the pages out after the contest."
      ><TeamSelect v-model="team"
    /></FormField>
    <AppNotice v-if="freezeTime(contest.overview.settings.clock) !== null" tone="warn">{{ frozenPagesNote }}</AppNotice>
    <ProgressBar v-if="write.busy" label="Writing the pages" />
    <template #footer><DialogActions label="Choose a folder…" :busy="write.busy" /></template>
  </AppDialog>
</template>
