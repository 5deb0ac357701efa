<script setup lang="ts">
import { FileArchive } from '@lucide/vue';
import { desktop, pathsOf } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import DropZone from '../../../components/DropZone.vue';
import { useContest } from '../../../stores/contest.ts';
import CollectionPreview from './CollectionPreview.vue';
import { noChoices, useDraft } from './draft.ts';
import WatchedFolderCard from './WatchedFolderCard.vue';

const contest = useContest();
const draft = useDraft(contest.file);
const ids = contest.overview.problems.map(({ id }) => id);
const example = [`anna_k/${ids[0]}.cpp`, `ben/${ids[1 % ids.length]}.py`, `carla/${ids.at(-1)}/Main.java`];

function look(path: string | undefined, watch = false): void {
  if (path) draft.value = { path, encoding: '', watch, ...noChoices() };
}

async function browse(kind: 'folder' | 'file'): Promise<void> {
  const filters = kind === 'file' ? [{ name: 'Zip archives', extensions: ['zip'] }] : undefined;
  const [path] = await desktop.openDialog({ title: 'Collect programs', kind, filters });
  look(path);
}
</script>

<template>
  <div class="page">
    <CollectionPreview v-if="draft" :key="draft.path" v-model="draft" @close="draft = null" />
    <template v-else>
      <WatchedFolderCard @review="look" />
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
            @drop="look(pathsOf($event)[0])"
          />
          <div class="stack">
            <p class="muted">
              Each team has a folder,
              {{ ids.length === 1 ? 'with a program of any name' : 'and each program is named after its problem' }}.
              Letter case does not matter.
            </p>
            <pre class="output">{{ example.join('\n') }}</pre>
          </div>
        </div>
      </AppCard>
    </template>
  </div>
</template>
