<script setup lang="ts">
import { FileArchive, Folder, Import } from '@lucide/vue';
import { onScopeDispose } from 'vue';
import { counted } from '../../../src-shared/format.ts';
import { api, desktop } from '../../api.ts';
import AppMenu from '../../components/AppMenu.vue';
import type { MenuItem } from '../../components/option.ts';
import ProgressBar from '../../components/ProgressBar.vue';
import { useAction } from '../../composables/async.ts';
import { toast } from '../../composables/toast.ts';
import { contestLink } from '../../links.ts';
import { router } from '../../router.ts';

const sources = [
  { name: 'Contest packages and event feeds', extensions: ['zip', 'ndjson', 'json', 'yaml'] },
  { name: 'All files', extensions: ['*'] },
];

/** A feed's own name says nothing, so its folder's is taken. */
function nameAfter(source: string): string {
  const parts = source.split(/[\\/]/).map((part) => part.replace(/\.(zip|(nd)?json|ya?ml)$/i, ''));
  return parts.findLast((part) => !['', 'event-feed', 'contest'].includes(part)) ?? 'Contest';
}

const bringIn = useAction(async (signal, kind: 'file' | 'folder') => {
  const title = 'Choose a CLICS contest package or event feed';
  const [source] = await desktop.openDialog({ title, kind, filters: kind === 'file' ? sources : undefined });
  if (!source) return;
  const filters = [{ name: 'Tiltyard contests', extensions: ['tiltyard'] }];
  const name = `${nameAfter(source)}.tiltyard`;
  const target = await desktop.saveDialog({ title: 'Where to keep the contest', name, filters });
  if (!target) return;
  const { file, teams, submissions, warnings } = await api.clics.import({ file: target, source }, { signal });
  await router.push(contestLink(file));
  const done = `Imported ${counted(teams, 'team')} and ${counted(submissions, 'submission')}`;
  if (warnings.length === 0) return toast.success(`${done}.`);
  const toLog = { label: 'Show', run: () => router.push(contestLink(file, 'log')) };
  toast.info(`${done}, with ${counted(warnings.length, 'warning')}.`, toLog);
});
onScopeDispose(bringIn.cancel);

const items: MenuItem[] = [
  { label: 'A CLICS package in a folder…', icon: Folder, run: () => bringIn.run('folder') },
  { label: 'A zip, or an event feed…', icon: FileArchive, run: () => bringIn.run('file') },
];
</script>

<template>
  <ProgressBar v-if="bringIn.busy" label="Importing" style="min-width: 140px" @cancel="bringIn.cancel()" />
  <AppMenu v-else label="Import" :icon="Import" :items />
</template>
