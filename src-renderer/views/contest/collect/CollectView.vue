<script setup lang="ts">
import { FileArchive } from '@lucide/vue';
import { ref } from 'vue';
import { desktop, pathsOf } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import DropZone from '../../../components/DropZone.vue';
import { useContest } from '../../../stores/contest.ts';
import CollectionPreview from './CollectionPreview.vue';
import WatchedFolderCard from './WatchedFolderCard.vue';

const contest = useContest();
const path = ref<string>();
const ids = contest.overview.problems.map(({ id }) => id);
const example = [`anna_k/${ids[0]}.cpp`, `ben/${ids[1 % ids.length]}.py`, `carla/${ids.at(-1)}/Main.java`];

async function browse(kind: 'folder' | 'file'): Promise<void> {
  const filters = kind === 'file' ? [{ name: 'Zip archives', extensions: ['zip'] }] : undefined;
  [path.value] = await desktop.openDialog({ title: 'Collect programs', kind, filters });
}
</script>

<template>
  <div class="page">
    <CollectionPreview v-if="path" :key="path" :path @close="path = undefined" />
    <template v-else>
      <WatchedFolderCard @review="path = $event" />
      <AppCard
        title="Collect programs"
        subtitle="From a USB stick, a share or a zip. You see a preview first, and collecting twice adds nothing twice."
      >
        <template #actions><AppButton :icon="FileArchive" @click="browse('file')">Choose a zip…</AppButton></template>
        <div class="columns" style="--column: 280px; align-items: stretch">
          <DropZone
            label="Choose a folder"
            hint="Or drop a folder or a zip here"
            @browse="browse('folder')"
            @drop="path = pathsOf($event)[0]"
          />
          <div class="stack">
            <p class="muted">
              Each team has a folder, and each program is named after its problem. Letter case does not matter.
            </p>
            <pre class="output">{{ example.join('\n') }}</pre>
          </div>
        </div>
      </AppCard>
    </template>
  </div>
</template>
