<script setup lang="ts">
import { FolderOpen } from '@lucide/vue';
import { desktop } from '../api.ts';
import AppButton from '../components/AppButton.vue';
import PageHeader from '../components/PageHeader.vue';
import { openFiles } from '../shell/open-files.ts';

async function open(): Promise<void> {
  const filters = [{ name: 'Contests and replays', extensions: ['tiltyard', 'replay'] }];
  await openFiles(await desktop.openDialog({ title: 'Open a contest or a replay', filters, kind: 'files' }));
}
</script>

<template>
  <div class="page">
    <PageHeader title="Tiltyard" subtitle="Tournaments of interactive programs.">
      <template #actions><AppButton :icon="FolderOpen" @click="open">Open…</AppButton></template>
    </PageHeader>
  </div>
</template>
