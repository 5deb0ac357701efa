<script setup lang="ts">
import { FolderOpen, Plus, X } from '@lucide/vue';
import { useTitle } from '@vueuse/core';
import { provide } from 'vue';
import { useRoute } from 'vue-router';
import { desktop, pathsOf } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppMenu from '../../components/AppMenu.vue';
import DropZone from '../../components/DropZone.vue';
import type { MenuItem } from '../../components/option.ts';
import { contestLink } from '../../links.ts';
import { contestTabs } from '../../navigation.ts';
import { closeContest } from '../../shell/close-contest.ts';
import { isDocument, openFiles } from '../../shell/open-files.ts';
import { offerPackages } from '../../shell/open-package.ts';
import { canJudge, contestKey } from '../../stores/contest.ts';
import type { OpenContest } from '../../stores/contests.ts';
import { programsToAdd } from './add-program.ts';
import AddProgramDialog from './AddProgramDialog.vue';
import ClockControls from './ClockControls.vue';
import ContestNotices from './ContestNotices.vue';
import QueueBar from './QueueBar.vue';

const { contest } = defineProps<{ contest: OpenContest }>();
provide(contestKey, contest);
const route = useRoute();
useTitle(() => `${contest.overview.settings.name} – Tiltyard`, { restoreOnUnmount: () => 'Tiltyard' });

const menu: MenuItem[] = [
  { label: 'Show the file', icon: FolderOpen, run: () => desktop.showInFolder({ path: contest.file }) },
  { label: 'Close the contest', icon: X, run: () => closeContest(contest) },
];

async function takeDrop(files: File[]): Promise<void> {
  const paths = pathsOf(files);
  if (paths.some(isDocument)) void openFiles(paths.filter(isDocument));
  else if (canJudge(contest) && !(await offerPackages(paths, contestLink(contest.file, 'problems')))) {
    programsToAdd.value = paths;
  }
}

const isCurrent = (tab: string): boolean => route.path.split('/')[3] === tab;
</script>

<template>
  <RouterView v-if="route.meta.bare" />
  <DropZone
    v-else
    overlay
    label="Drop to add a program"
    hint="An executable, a source file or a folder of sources. A problem package is added as a problem."
    class="frame"
    @drop="takeDrop"
  >
    <header class="row nowrap">
      <h1 class="truncate" :title="contest.file">{{ contest.overview.settings.name }}</h1>
      <ClockControls />
      <div class="grow" />
      <AppButton
        v-if="canJudge(contest)"
        variant="primary"
        :icon="Plus"
        :disabled="contest.overview.readOnly"
        @click="programsToAdd = []"
        >Add program</AppButton
      >
      <AppMenu label="More about this contest" :items="menu" />
    </header>
    <nav class="tabs" aria-label="Contest">
      <RouterLink
        v-for="{ label, to } in contestTabs.filter(({ judges }) => !judges || canJudge(contest))"
        :key="to"
        class="tab"
        :to="contestLink(contest.file, to)"
        :aria-current="isCurrent(to) ? 'page' : undefined"
        >{{ label }}</RouterLink
      >
    </nav>
    <ContestNotices />
    <div :key="route.path" class="screen"><RouterView /></div>
    <QueueBar v-if="canJudge(contest)" />
    <AddProgramDialog v-if="programsToAdd" :given="programsToAdd" @close="programsToAdd = null" />
  </DropZone>
</template>

<style scoped>
.frame {
  display: flex;
  flex-direction: column;
  height: 100%;
}
header {
  padding: 16px 24px 4px;
}
h1 {
  margin-right: 4px;
}
.tabs {
  padding-inline: 14px;
}
.screen {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: auto;
}
.screen > :deep(.page) {
  padding: 16px 24px 20px;
}
.screen > :deep(.page:not(.narrow)) {
  max-width: none;
}
</style>
