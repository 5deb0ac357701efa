<script setup lang="ts">
import { markRaw } from 'vue';
import { api } from '../../../api.ts';
import AsyncView from '../../../components/AsyncView.vue';
import { useAsync } from '../../../composables/async.ts';
import { useQuery } from '../../../composables/query.ts';
import { useContest } from '../../../stores/contest.ts';
import ProjectorFrame from '../leaderboard/ProjectorFrame.vue';
import CeremonyStage from './CeremonyStage.vue';

const { file } = useContest();
const group = useQuery('group').value || undefined;
// Loaded once: nothing that happens to the contest meanwhile may move a row under the audience's eyes.
const ceremony = useAsync(async (signal) => markRaw(await api.siteHost.ceremony({ file, group }, { signal })));
</script>

<template>
  <ProjectorFrame :group leave-label="Leave the ceremony" back="site">
    <AsyncView v-slot="{ data }" :state="ceremony"><CeremonyStage :ceremony="data" /></AsyncView>
  </ProjectorFrame>
</template>
