<script setup lang="ts">
import { Hourglass } from '@lucide/vue';
import { shallowRef } from 'vue';
import type { Ceremony } from '../../../../src-shared/contract/site-host.ts';
import { useQuery } from '../../../composables/query.ts';
import ProjectorFrame from '../leaderboard/ProjectorFrame.vue';
import CeremonyStage from './CeremonyStage.vue';
import CeremonyWait from './CeremonyWait.vue';
import { isDecided } from './show.ts';

const group = useQuery('group').value || undefined;
// Taken once: nothing that happens to the contest meanwhile may move a row under the audience's eyes.
const ceremony = shallowRef<Ceremony>();
</script>

<template>
  <ProjectorFrame :group leave-label="Leave the ceremony" back="site">
    <template v-if="ceremony && !isDecided(ceremony)" #aside>
      <strong class="row nowrap"><Hourglass aria-hidden="true" /> Provisional results</strong>
    </template>
    <CeremonyStage v-if="ceremony" :ceremony />
    <CeremonyWait v-else :group @begin="ceremony = $event" />
  </ProjectorFrame>
</template>

<style scoped>
strong {
  flex: none;
  color: var(--warn);
}
svg {
  width: 1em;
  height: 1em;
}
</style>
