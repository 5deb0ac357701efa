<script setup lang="ts">
import { FileArchive, Folder, Package } from '@lucide/vue';
import { onScopeDispose } from 'vue';
import { messageOf } from '../../../../src-shared/errors.ts';
import AppMenu from '../../../components/AppMenu.vue';
import type { MenuItem } from '../../../components/option.ts';
import ProgressBar from '../../../components/ProgressBar.vue';
import { useAction } from '../../../composables/async.ts';
import { toast } from '../../../composables/toast.ts';
import { choosePackage, onPackageOffered } from '../../../shell/open-package.ts';
import { draftOfPackage, type ProblemDraft } from './problem-draft.ts';

/** `more` goes above the two ways to choose a package. */
const { label, more = [] } = defineProps<{ label: string; more?: MenuItem[] }>();
const emit = defineEmits<{ pick: [draft: ProblemDraft] }>();

/** Packages that are dropped while another is read wait their turn. */
const waiting: (string | Promise<string | undefined>)[] = [];
const pick = useAction(async (signal) => {
  while (waiting.length > 0) {
    try {
      const path = await waiting.shift();
      if (path) emit('pick', await draftOfPackage(path, signal));
    } catch (error) {
      if (signal.aborted) waiting.length = 0;
      else toast.error(messageOf(error));
    }
  }
});

function take(chosen: (typeof waiting)[number]): Promise<void> {
  waiting.push(chosen);
  return pick.run();
}

onPackageOffered(take);
onScopeDispose(pick.cancel);
defineExpose({ pick });

const ways: MenuItem[] = [
  { label: 'A package in a folder…', icon: Folder, run: () => take(choosePackage('folder')) },
  { label: 'A package in a zip…', icon: FileArchive, run: () => take(choosePackage('file')) },
];
</script>

<template>
  <ProgressBar v-if="pick.busy" label="Reading the package" style="min-width: 180px" @cancel="pick.cancel()" />
  <AppMenu v-else :label :icon="Package" :items="[...more, ...ways]" />
</template>
