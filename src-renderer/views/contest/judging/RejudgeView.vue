<script setup lang="ts">
import { Check, Equal } from '@lucide/vue';
import { replayingWords } from '../../../../src-shared/contract/contest-ladder.ts';
import { counted, formatPoints } from '../../../../src-shared/format.ts';
import { rules } from '../../../../src-shared/standings/rules/index.ts';
import { api } from '../../../api.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import PageHeader from '../../../components/PageHeader.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import VerdictBadge from '../../../components/VerdictBadge.vue';
import { useAction } from '../../../composables/async.ts';
import { toast } from '../../../composables/toast.ts';
import { contestLink } from '../../../links.ts';
import { formatMoment } from '../../../moments.ts';
import { router } from '../../../router.ts';
import { problemTitle, useContest, useLive } from '../../../stores/contest.ts';
import BeforeAfter from './BeforeAfter.vue';
import RejudgeState from './RejudgeState.vue';

const { id } = defineProps<{ id: string }>();
const contest = useContest();
const { file } = contest;
const preview = useLive(['setup', 'submissions', 'matches', 'rejudges'], (signal) =>
  api.contestJudging.preview({ file, id: Number(id) }, { signal }),
);
const mostShown = 500;

const decide = useAction(async (_, verb: 'apply' | 'drop') => {
  await api.contestJudging[verb]({ file, id: Number(id) });
  toast.success(
    verb === 'apply' ? 'The new results are in force. The earlier ones are kept.' : 'Dropped. Nothing has changed.',
  );
  await router.push(contestLink(file, verb === 'apply' ? '' : 'judging'));
});
const figure = (value: number | null): string => (value === null ? '–' : formatPoints(value));
const isOpen = (state: string): boolean => state === 'judging' || state === 'ready';
</script>

<template>
  <div class="page">
    <AsyncView v-slot="{ data }" :state="preview">
      <PageHeader
        :title="data.title"
        :subtitle="`Started ${formatMoment(data.startedAt)}.${isOpen(data.state) ? ' Nothing changes until you apply it.' : ''}`"
        :crumbs="[{ label: 'Judging', to: contestLink(file, 'judging') }]"
      >
        <RejudgeState :state="data.state" />
        <template v-if="isOpen(data.state)" #actions>
          <AppButton :disabled="decide.busy" @click="decide.run('drop')">Drop</AppButton>
          <AppButton
            v-if="!data.outdated"
            variant="primary"
            :icon="Check"
            :disabled="data.state !== 'ready' || decide.busy"
            @click="decide.run('apply')"
            >Apply</AppButton
          >
        </template>
      </PageHeader>
      <AppNotice v-if="data.outdated" tone="warn" title="This preview is out of date."
        >{{ data.outdated }} Drop it, and start another.</AppNotice
      >
      <AppNotice v-else-if="data.bots" tone="warn">{{ replayingWords(data.bots) }}</AppNotice>
      <ProgressBar
        v-if="data.state === 'judging'"
        label="Submissions judged again"
        :done="data.done"
        :total="data.total"
      />
      <AppCard
        v-if="data.ranks.length > 0"
        title="Standings"
        :subtitle="
          data.state === 'applied'
            ? `${counted(data.ranks.length, 'team')} changed`
            : counted(data.ranks.length, 'team changes', 'teams change')
        "
        flush
      >
        <table class="table" aria-label="Changed ranks">
          <thead>
            <tr>
              <th>Team</th>
              <th>Rank</th>
              <th>Score</th>
              <th v-if="rules[contest.overview.settings.rule].passFail">Penalty</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ team, teamName, before, after } in data.ranks.slice(0, mostShown)" :key="team">
              <th scope="row">{{ teamName }}</th>
              <td>
                <BeforeAfter v-slot="{ value }" :before="before.rank" :after="after.rank">{{
                  figure(value)
                }}</BeforeAfter>
              </td>
              <td>
                <BeforeAfter v-slot="{ value }" :before="before.score" :after="after.score">{{
                  figure(value)
                }}</BeforeAfter>
              </td>
              <td v-if="rules[contest.overview.settings.rule].passFail">
                <BeforeAfter v-slot="{ value }" :before="before.penalty" :after="after.penalty">{{
                  figure(value)
                }}</BeforeAfter>
              </td>
            </tr>
          </tbody>
        </table>
      </AppCard>
      <AppCard
        v-if="data.verdicts.length > 0"
        title="Results"
        :subtitle="
          data.state === 'applied'
            ? `${counted(data.verdicts.length, 'submission')} changed`
            : counted(data.verdicts.length, 'submission changes', 'submissions change')
        "
        flush
      >
        <table class="table" aria-label="Changed results">
          <thead>
            <tr>
              <th>Submission</th>
              <th>Verdict</th>
              <th>Points</th>
            </tr>
          </thead>
          <tbody>
            <tr
              v-for="{ submission, teamName, problem, overridden, before, after } in data.verdicts.slice(0, mostShown)"
              :key="submission"
            >
              <td>
                <RouterLink :to="contestLink(file, `submissions/${submission}`)"
                  >No. {{ submission }} · {{ teamName }} · {{ problemTitle(contest, problem) }}</RouterLink
                >
                <AppBadge v-if="overridden" tone="info" style="margin-left: 8px">Your override stays</AppBadge>
              </td>
              <td>
                <BeforeAfter v-slot="{ value }" :before="before.verdict" :after="after.verdict"
                  ><VerdictBadge :verdict="value"
                /></BeforeAfter>
              </td>
              <td>
                <BeforeAfter v-slot="{ value }" :before="before.points" :after="after.points">{{
                  figure(value)
                }}</BeforeAfter>
              </td>
            </tr>
          </tbody>
        </table>
      </AppCard>
      <p v-if="Math.max(data.ranks.length, data.verdicts.length) > mostShown" class="muted">
        Each table shows its first {{ mostShown }} rows.
      </p>
      <EmptyState
        v-if="data.ranks.length + data.verdicts.length === 0 && !data.bots"
        :icon="Equal"
        :title="data.state === 'judging' ? 'No change so far' : 'No verdict or rank differs from what is in force'"
      />
    </AsyncView>
  </div>
</template>
