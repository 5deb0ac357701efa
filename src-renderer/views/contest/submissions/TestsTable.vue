<script setup lang="ts">
import { Columns2, FlaskConical, Play } from '@lucide/vue';
import { computed } from 'vue';
import type { SubmissionDetail } from '../../../../src-shared/contract/contest-types.ts';
import { formatBytes, formatMs, formatNumber, formatPoints } from '../../../../src-shared/format.ts';
import { measureName, scores } from '../../../../src-shared/run.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import EmptyState from '../../../components/EmptyState.vue';
import SubtaskList from '../../../components/SubtaskList.vue';
import VerdictBadge from '../../../components/VerdictBadge.vue';
import { replayLink } from '../../../player/links.ts';
import { useContest } from '../../../stores/contest.ts';
import { runSource, useAgainstBest } from '../replays.ts';

const { submission } = defineProps<{ submission: SubmissionDetail }>();
const contest = useContest();
const againstBest = useAgainstBest();
const unit = computed(() => contest.overview.problems.find(({ id }) => id === submission.problem)?.unit);
const noRun = computed(() => {
  if (submission.putOff) return 'Put off until nothing else waits';
  return ['waiting', 'judging'].includes(submission.state) ? 'Waiting' : 'Not run';
});
const costText = (cost: number | null): string => (cost === null ? '–' : formatNumber(cost, 2));
</script>

<template>
  <SubtaskList :subtasks="submission.subtasks" />
  <div v-if="submission.tests.length > 0" class="panel scrolls">
    <table class="table" aria-label="Tests">
      <thead>
        <tr>
          <th>Test</th>
          <th>Verdict</th>
          <th class="num">{{ measureName(unit) }}</th>
          <th class="num">Best</th>
          <th class="num">Points</th>
          <th class="num">CPU time</th>
          <th class="num">Memory</th>
          <th><span class="sr-only">Replay</span></th>
        </tr>
      </thead>
      <tbody>
        <template v-for="{ name, sample, run, bestCost } in submission.tests" :key="name">
          <tr :class="{ explained: run?.message }">
            <th scope="row">
              <span class="mono">{{ name }}</span> <AppBadge v-if="sample">sample</AppBadge>
            </th>
            <template v-if="run">
              <td><VerdictBadge :verdict="run.verdict" /></td>
              <td class="num">{{ costText(run.cost) }}</td>
              <td class="num muted">{{ costText(bestCost) }}</td>
              <td class="num">{{ scores(run) ? formatPoints(run.points) : '–' }}</td>
              <td class="num" :title="`${formatMs(run.wallMs)} on the wall clock, judged by ${run.judgedBy}`">
                {{ formatMs(run.cpuMs) }}
              </td>
              <td class="num">{{ formatBytes(run.memoryKb * 1024) }}</td>
              <td class="num">
                <template v-if="run.hasReplay">
                  <AppButton
                    size="sm"
                    variant="ghost"
                    :icon="Play"
                    :to="replayLink(runSource(contest.file, run.id))"
                    :aria-label="`Replay ${name}`"
                    >Replay</AppButton
                  >
                  <AppButton
                    size="sm"
                    variant="ghost"
                    :icon="Columns2"
                    :aria-label="`Against the best on ${name}`"
                    @click="againstBest.run({ run: run.id })"
                    >vs best</AppButton
                  >
                </template>
                <span v-else class="muted small">No replay</span>
              </td>
            </template>
            <td v-else colspan="7" class="muted">
              {{ noRun }}
            </td>
          </tr>
          <tr v-if="run?.message">
            <td colspan="8" class="message">{{ run.message }}</td>
          </tr>
        </template>
      </tbody>
    </table>
  </div>
  <EmptyState v-else :icon="FlaskConical" title="No tests were run here"
    >This result came with an imported contest.</EmptyState
  >
</template>

<style scoped>
.table .explained > * {
  border-bottom: 0;
}
.table .message {
  height: auto;
  padding-block: 0 10px;
  color: var(--text-2);
  font-size: 12.5px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
