<script setup lang="ts">
import { onScopeDispose } from 'vue';
import { api, desktop } from '../../api.ts';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import DialogActions from '../../components/DialogActions.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { useAction } from '../../composables/async.ts';
import { toast } from '../../composables/toast.ts';
import { announceSaved } from '../../shell/saved.ts';
import { useContest } from '../../stores/contest.ts';

const emit = defineEmits<{ close: [] }>();
const { file } = useContest();

const write = useAction(
  async (signal) => {
    const [parent] = await desktop.openDialog({ title: 'Choose where to put the package', kind: 'folder' });
    if (!parent) return;
    const { folder, warnings } = await api.clics.export({ file, parent }, { signal });
    announceSaved(folder);
    for (const warning of warnings) toast.info(warning);
    emit('close');
  },
  { inline: true },
);
onScopeDispose(write.cancel);
</script>

<template>
  <AppDialog
    open
    title="CLICS package"
    description="A folder with the whole contest, for the ICPC resolver and other contest tools."
    :error="write.error"
    @update:open="emit('close')"
    @submit="write.run()"
  >
    <AppNotice>It holds the teams' programs and the frozen results, so keep it to the jury until the end.</AppNotice>
    <ProgressBar v-if="write.busy" label="Writing the package" />
    <template #footer><DialogActions label="Choose a folder…" :busy="write.busy" /></template>
  </AppDialog>
</template>
