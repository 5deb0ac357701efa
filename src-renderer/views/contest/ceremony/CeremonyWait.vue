<script setup lang="ts">
import { Ban, Hourglass, Play } from '@lucide/vue';
import { computed, markRaw, watch } from 'vue';
import type { Ceremony } from '../../../../src-shared/contract/site-host.ts';
import { counted } from '../../../../src-shared/format.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import { useAction } from '../../../composables/async.ts';
import { useContest, useLive } from '../../../stores/contest.ts';
import PlayFinalButton from '../ladder/PlayFinalButton.vue';
import { isDecided } from './show.ts';

/** Holds the ceremony back until every result is in, so that no one is crowned by accident. */
const { group } = defineProps<{ group?: string }>();
const emit = defineEmits<{ begin: [ceremony: Ceremony] }>();
const contest = useContest();
const { file } = contest;
const ceremony = useLive(['setup', 'submissions', 'matches'], async (signal) =>
  markRaw(await api.siteHost.ceremony({ file, group }, { signal })),
);
watch(
  () => ceremony.data,
  (data) => data && isDecided(data) && data.cancelled === 0 && emit('begin', data),
);

const resume = useAction(() => api.contestJudging.resume({ file }));
const isHeld = computed(() => !contest.overview.readOnly && ['paused', 'untrusted'].includes(contest.queue.state));
/** The room is watching, so the causes stay on the host's own screens. */
const progress = computed(() => {
  const { state, games, judgeErrors, error } = contest.queue;
  if (state === 'untrusted') return 'This contest was made elsewhere, so none of its programs run until you allow it.';
  if (error) return 'Judging has stopped. Leave the ceremony to see why.';
  if (state === 'paused') return 'Judging is paused.';
  if (games?.left) return `${counted(games.left, 'game')} to go.`;
  return games?.voided || judgeErrors.count > 0 ? 'A judge error is in the way. Leave the ceremony to see it.' : '';
});
const titleOf = ({ unjudged, cancelled }: Ceremony): string =>
  unjudged > cancelled
    ? `${counted(unjudged - cancelled, 'submission has', 'submissions have')} no result yet`
    : 'The final has not decided yet';
</script>

<template>
  <AsyncView v-slot="{ data }" :state="ceremony">
    <EmptyState
      v-if="isDecided(data)"
      class="wait"
      :icon="Ban"
      :title="`The judging of ${counted(data.cancelled, 'submission')} was cancelled`"
    >
      What is not judged scores nothing. A rejudge is offered on the Leaderboard tab.
      <template #actions><AppButton size="sm" @click="emit('begin', data)">Begin all the same</AppButton></template>
    </EmptyState>
    <EmptyState v-else class="wait" :icon="Hourglass" :title="titleOf(data)">
      The ceremony begins once every result is in. {{ progress }}
      <template #actions>
        <AppButton v-if="isHeld" size="sm" :icon="Play" :busy="resume.busy" @click="resume.run()">{{
          contest.queue.state === 'paused' ? 'Resume judging' : 'Allow its programs to run'
        }}</AppButton>
        <PlayFinalButton v-else-if="data.undecided?.length" />
        <AppButton size="sm" variant="ghost" @click="emit('begin', data)">Go on with provisional results</AppButton>
      </template>
    </EmptyState>
  </AsyncView>
</template>

<style scoped>
.wait {
  gap: 2vh;
}
.wait :deep(h2) {
  font-size: 5vh;
}
.wait :deep(p) {
  max-width: none;
  font-size: 3vh;
}
</style>
