<script setup lang="ts">
import { Film } from '@lucide/vue';
import { viewerFramePath } from '../../../../src-shared/replay/viewer-frame.ts';
import type { Row } from '../../../../src-shared/standings/table.ts';
import { api } from '../../../api.ts';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import { useAsync } from '../../../composables/async.ts';
import ReplayPlayer from '../../../player/ReplayPlayer.vue';
import { useContest } from '../../../stores/contest.ts';
import { loadReplay } from '../../replays/load.ts';
import MedalShield from './MedalShield.vue';

const { row } = defineProps<{ row: Row }>();
const { file } = useContest();
const finest = useAsync(async (signal) => {
  const run = await api.siteHost.finestRun({ file, team: row.id }, { signal });
  return run === null ? null : (await loadReplay({ kind: 'contest', file, run }, signal)).replay;
});
</script>

<template>
  <AsyncView v-slot="{ data }" :state="finest">
    <template v-if="data">
      <h2 class="row nowrap">
        <MedalShield :rank="1" />
        <span class="truncate">
          <bdi>{{ row.team }}</bdi> <span class="muted">at its best · {{ data.header.problem.title }}</span>
        </span>
      </h2>
      <ReplayPlayer :replay="data" start="start" autoplay no-keys :frame-url="viewerFramePath" />
    </template>
    <EmptyState v-else class="grow" :icon="Film" title="No replay was kept of the winner’s runs" />
  </AsyncView>
</template>

<style scoped>
h2 {
  gap: 0.5em;
  font-size: 3.4vh;
}
.medal {
  font-size: 0.65em;
}
.muted {
  font-weight: 450;
}
</style>
