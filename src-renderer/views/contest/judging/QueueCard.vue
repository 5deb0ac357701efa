<script setup lang="ts">
import { Ban, Pause, Play } from '@lucide/vue';
import { counted } from '../../../../src-shared/format.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import { contestLink } from '../../../links.ts';
import { problemTitle, useContest } from '../../../stores/contest.ts';
import { useCancelAll, useCancelOne, useQueueToggle } from './queue.ts';

const contest = useContest();
const toggle = useQueueToggle();
const cancelAll = useCancelAll();
const cancel = useCancelOne();
</script>

<template>
  <AppCard title="Queue" subtitle="Teams take turns, so nobody waits behind another team's pile or slow program.">
    <template v-if="!contest.overview.readOnly && contest.queue.state !== 'untrusted'" #actions>
      <AppButton :icon="contest.queue.state === 'paused' ? Play : Pause" @click="toggle.run()">{{
        contest.queue.state === 'paused' ? 'Resume the queue' : 'Pause the queue'
      }}</AppButton>
      <AppButton :icon="Ban" :disabled="contest.queue.waiting === 0" @click="cancelAll.run()">Cancel all</AppButton>
    </template>
    <ProgressBar
      v-for="{ submission, team, problem, runsDone, runsTotal } in contest.queue.active"
      :key="submission"
      :label="`${team} · ${problemTitle(contest, problem)}`"
      :done="runsDone"
      :total="runsTotal"
      @cancel="cancel.run(submission)"
    />
    <p v-if="contest.queue.waiting > 0">
      <RouterLink :to="{ path: contestLink(contest.file, 'submissions'), query: { only: 'waiting' } }"
        >{{ counted(contest.queue.waiting, 'submission') }} still to judge</RouterLink
      >
    </p>
    <p v-else-if="contest.queue.games?.left">{{ counted(contest.queue.games.left, 'game') }} still to play</p>
    <p v-else-if="contest.queue.state === 'paused'" class="muted">
      The queue is empty. What comes in waits until you resume it.
    </p>
    <p v-else class="muted">The queue is empty. What comes in is judged at once.</p>
    <p v-if="contest.queue.putOff > 0" class="muted">
      Tests that cannot change a result are played when nothing else waits:
      {{ counted(contest.queue.putOff, 'submission has', 'submissions have') }} some left.
    </p>
  </AppCard>
</template>
