<script setup lang="ts">
import { FileArchive, Folder, Package } from '@lucide/vue';
import { onScopeDispose } from 'vue';
import AppMenu from '../../../components/AppMenu.vue';
import type { MenuItem } from '../../../components/option.ts';
import ProgressBar from '../../../components/ProgressBar.vue';
import { useAction } from '../../../composables/async.ts';
import { choosePackage, onPackageOffered } from '../../../shell/open-package.ts';
import { draftOfPackage, type ProblemDraft } from './problem-draft.ts';

/** `more` goes above the two ways to choose a package. */
const { label, more = [] } = defineProps<{ label: string; more?: MenuItem[] }>();
const emit = defineEmits<{ pick: [draft: ProblemDraft] }>();

const pick = useAction(async (signal, chosen: string | Promise<string | undefined>) => {
  const path = await chosen;
  if (path) emit('pick', await draftOfPackage(path, signal));
});
onPackageOffered(pick.run);
onScopeDispose(pick.cancel);
defineExpose({ pick });

const ways: MenuItem[] = [
  { label: 'A package in a folder…', icon: Folder, run: () => pick.run(choosePackage('folder')) },
  { label: 'A package in a zip…', icon: FileArchive, run: () => pick.run(choosePackage('file')) },
];
</script>

<template>
  <ProgressBar v-if="pick.busy" label="Reading the package" style="min-width: 180px" @cancel="pick.cancel()" />
  <AppMenu v-else :label :icon="Package" :items="[...more, ...ways]" />
</template>
