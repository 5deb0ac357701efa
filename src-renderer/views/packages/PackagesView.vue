<script setup lang="ts">
import { FileArchive, Folder, Sparkles } from '@lucide/vue';
import { ref } from 'vue';
import { api, desktop, pathsOf } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import CheckboxInput from '../../components/CheckboxInput.vue';
import DropZone from '../../components/DropZone.vue';
import PageHeader from '../../components/PageHeader.vue';
import { useAction } from '../../composables/async.ts';
import { router } from '../../router.ts';
import { askForTestlib, choosePackage } from '../../shell/open-package.ts';

const viewer = ref(true);

async function open(path: string | undefined): Promise<void> {
  if (path) await router.push({ path: '/packages/verify', query: { package: path } });
}

const take = (path: string): Promise<void> => askForTestlib(path).then(() => open(path));
const browse = async (kind: 'file' | 'folder'): Promise<void> => open(await choosePackage(kind));

const create = useAction(async () => {
  const path = await desktop.saveDialog({ title: 'Name the new package’s folder', name: 'treasure' });
  if (path) await api.packages.create({ path, viewer: viewer.value }).then(() => open(path));
});
</script>

<template>
  <div class="page narrow">
    <PageHeader
      title="Packages"
      subtitle="Your own problems work here as they are: in a contest, or in a comparison."
    />
    <AppCard
      title="Verify a package"
      subtitle="Each example submission is judged against the verdict that it should get."
    >
      <DropZone
        label="Drop a problem package here"
        hint="A folder of tests, or ICPC, Kattis, DOMjudge or Polygon; also as a zip"
        @drop="take(pathsOf($event)[0])"
        @browse="browse('folder')"
      />
      <div class="row">
        <AppButton :icon="Folder" @click="browse('folder')">Choose a folder…</AppButton>
        <AppButton :icon="FileArchive" @click="browse('file')">Choose a zip…</AppButton>
      </div>
    </AppCard>
    <AppCard title="Write your own game" subtitle="Start from a small one that works, and change it with any editor.">
      <p>It has an interactor in TypeScript, a generator of tests, a statement and four example submissions.</p>
      <CheckboxInput v-model="viewer" label="With a page that draws its replays" />
      <div class="row">
        <AppButton :icon="Sparkles" :busy="create.busy" @click="create.run()">Make a new package…</AppButton>
      </div>
    </AppCard>
  </div>
</template>
