<script setup lang="ts">
import { Archive } from '@lucide/vue';
import type { Backup } from '../../../../src-shared/contract/contest-setup.ts';
import { formatBytes } from '../../../../src-shared/format.ts';
import { api, desktop } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import { useAction, useAsync } from '../../../composables/async.ts';
import { toast } from '../../../composables/toast.ts';
import { contestLink, fileName } from '../../../links.ts';
import { formatMoment } from '../../../moments.ts';
import { router } from '../../../router.ts';
import { useContests } from '../../../stores/contests.ts';

/** It needs no open contest, since a damaged one needs its backups most. */
const { file } = defineProps<{ file: string; canBackUp?: boolean }>();
const emit = defineEmits<{ restored: [] }>();
const contests = useContests();
const backups = useAsync(() => api.contestSetup.backups({ file }));
const reasons = {
  automatic: 'Automatic',
  manual: 'Made by you',
  migration: 'Before an upgrade',
  rescue: 'When its file went missing',
};

const backUp = useAction(async () => {
  await api.contestSetup.backUp({ file });
  await backups.reload();
});

const restore = useAction(async (_, { id }: Backup) => {
  const name = `${fileName(file).replace(/\.tiltyard$/i, '')} restored.tiltyard`;
  const to = await desktop.saveDialog({ title: 'Where to put the restored contest', name });
  if (!to) return;
  const restored = await api.contestSetup.restore({ file, backup: id, to });
  if (restored.file === file) {
    // The route stays the same, so nothing else would open it.
    await contests.open(file);
    emit('restored');
    toast.success(`Restored ${fileName(file)}.`);
  } else toast.success(`Restored as ${fileName(restored.file)}. ${fileName(file)} is as it was.`);
  await router.push(contestLink(restored.file));
});
</script>

<template>
  <AppCard
    title="Backups"
    subtitle="They are made as the contest goes on. Restoring one makes a new file, and leaves this one alone."
    flush
  >
    <template v-if="canBackUp" #actions
      ><AppButton :icon="Archive" :busy="backUp.busy" @click="backUp.run()">Back up now</AppButton></template
    >
    <AsyncView v-slot="{ data }" :state="backups">
      <table v-if="data.length > 0" class="table" aria-label="Backups">
        <tbody>
          <tr v-for="backup in data" :key="backup.id">
            <th scope="row">{{ formatMoment(backup.at) }}</th>
            <td class="muted">{{ reasons[backup.reason] }}</td>
            <td class="num muted">{{ formatBytes(backup.bytes) }}</td>
            <td class="num">
              <AppButton size="sm" :disabled="restore.busy" @click="restore.run(backup)">Restore…</AppButton>
            </td>
          </tr>
        </tbody>
      </table>
      <EmptyState v-else title="This computer has no backup of it" />
    </AsyncView>
  </AppCard>
</template>
