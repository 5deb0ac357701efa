<script setup lang="ts">
import { counted, formatNumber, formatPoints } from '../../../src-shared/format.ts';
import { formatContestTime } from '../../../src-shared/standings/clock.ts';
import type { TakeHome, TakeHomeSubmission } from '../../../src-shared/take-home.ts';
import VerdictBadge from '../../components/VerdictBadge.vue';

/** A team's submissions to one problem. The one that is `open` lists its runs. */
defineProps<{
  problem: TakeHome['problems'][number];
  submissions: TakeHomeSubmission[];
  open?: number;
  run: number | null;
}>();
defineEmits<{ choose: [submission: TakeHomeSubmission, run: number | null] }>();

const noteOn = ({ time, counted: counts, overridden }: TakeHomeSubmission): string =>
  [formatContestTime(time), counts && 'counts', overridden && 'set by the jury'].filter(Boolean).join(' · ');
</script>

<template>
  <section>
    <h2>{{ problem.title }}</h2>
    <p v-if="submissions.length === 0" class="muted small">Nothing handed in</p>
    <template v-for="submission in submissions" :key="submission.id">
      <button :aria-expanded="submission.id === open" @click="$emit('choose', submission, submission.worstRun)">
        <VerdictBadge :verdict="submission.verdict" />
        <span class="name">
          {{ submission.program }}<br /><span class="muted small">{{ noteOn(submission) }}</span>
        </span>
        <strong v-if="submission.points !== null">{{ formatPoints(submission.points) }}</strong>
      </button>
      <div v-if="submission.id === open" class="runs">
        <button
          v-for="{ id, test, verdict, cost } in submission.runs"
          :key="id"
          :aria-current="id === run"
          @click="$emit('choose', submission, id)"
        >
          <VerdictBadge :verdict />
          <span class="name">{{ test }}</span>
          <span v-if="cost !== null" class="muted small" :title="problem.unit">{{ formatNumber(cost, 6) }}</span>
        </button>
        <p v-if="submission.putOff" class="muted small">
          Not played, since the result was certain: {{ counted(submission.putOff, 'test') }}
        </p>
      </div>
    </template>
  </section>
</template>

<style scoped>
h2,
p {
  padding: 0 8px 4px;
}
h2 {
  font-size: 14px;
}
button {
  display: flex;
  gap: 8px;
  align-items: center;
  width: 100%;
  padding: 5px 8px;
  color: inherit;
  font: inherit;
  text-align: left;
  background: none;
  border: 0;
  border-radius: var(--radius);
  cursor: pointer;
}
button:hover {
  background: var(--surface-2);
}
button[aria-current='true'] {
  background: var(--accent-soft);
}
.name {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
}
.runs {
  margin-left: 12px;
  padding-left: 4px;
  border-left: 2px solid var(--border);
}
</style>
