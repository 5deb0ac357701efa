<script setup lang="ts">
import { Columns2, Play, ThumbsDown, Trophy } from '@lucide/vue';
import type { ListedRun } from '../../../src-shared/contract/contest-runs.ts';
import AppButton from '../../components/AppButton.vue';
import AppMenu from '../../components/AppMenu.vue';
import { useAction } from '../../composables/async.ts';
import { replayLink } from '../../player/links.ts';
import { useContest } from '../../stores/contest.ts';
import { runSource, useAgainstBest } from '../contest/replays.ts';
import { openBestRun, openWorstTest } from './related-runs.ts';

const { run } = defineProps<{ run: ListedRun }>();
const { file } = useContest();
const againstBest = useAgainstBest();
const open = useAction((_, related: typeof openWorstTest) => related(file, run));
const items = [
  { label: 'Side by side with the best run', icon: Columns2, run: () => againstBest.run({ run: run.id }) },
  { label: 'The best run on this test', icon: Trophy, run: () => open.run(openBestRun) },
  { label: 'This submission’s worst test', icon: ThumbsDown, run: () => open.run(openWorstTest) },
];
</script>

<template>
  <div class="row nowrap actions">
    <AppButton v-if="run.hasReplay" size="sm" variant="ghost" :icon="Play" :to="replayLink(runSource(file, run.id))"
      >Replay</AppButton
    >
    <span v-else class="muted small">No replay</span>
    <AppMenu :label="`Runs related to run ${run.id}`" :items />
  </div>
</template>

<style scoped>
.actions {
  gap: 2px;
  justify-content: end;
  margin-block: -3px;
}
</style>
