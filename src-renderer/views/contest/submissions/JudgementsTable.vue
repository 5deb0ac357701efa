<script setup lang="ts">
import type { JudgementSummary } from '../../../../src-shared/contract/contest-types.ts';
import { formatPoints } from '../../../../src-shared/format.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import VerdictBadge from '../../../components/VerdictBadge.vue';
import { contestLink } from '../../../links.ts';
import { formatMoment } from '../../../moments.ts';
import { useContest } from '../../../stores/contest.ts';

defineProps<{ judgements: JudgementSummary[] }>();
/** Nothing stands for the one in force. */
defineEmits<{ show: [judgement: number | undefined] }>();
const { file } = useContest();
</script>

<template>
  <div class="panel scrolls">
    <table class="table" aria-label="Judgements">
      <thead>
        <tr>
          <th>Judgement</th>
          <th>Finished</th>
          <th>Verdict</th>
          <th class="num">Points</th>
          <th><span class="sr-only">Tests</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ id, rejudge, current, finishedAt, state, verdict, points } in judgements" :key="id">
          <td>
            <span class="row">
              <RouterLink v-if="rejudge" :to="contestLink(file, `judging/${rejudge}`)"
                >Rejudge {{ rejudge }}</RouterLink
              >
              <template v-else>On submission</template>
              <AppBadge v-if="current" tone="accent">In force</AppBadge>
            </span>
          </td>
          <td class="muted">{{ finishedAt ? formatMoment(finishedAt) : '–' }}</td>
          <td><AppBadge v-if="state === 'cancelled'">Cancelled</AppBadge><VerdictBadge v-else :verdict long /></td>
          <td class="num">{{ points === null ? '' : formatPoints(points) }}</td>
          <td class="num">
            <AppButton size="sm" variant="ghost" @click="$emit('show', current ? undefined : id)">Show tests</AppButton>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>
