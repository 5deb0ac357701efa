<script setup lang="ts">
import { Plus, SearchX, Trophy, Users } from '@lucide/vue';
import { computed } from 'vue';
import type { StandingsView } from '../../../../src-shared/contract/contest.ts';
import { formatContestTime } from '../../../../src-shared/standings/clock.ts';
import type { Cell } from '../../../../src-shared/standings/table.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import LeaderboardTable from '../../../leaderboard/LeaderboardTable.vue';
import ProvisionalNote from '../../../leaderboard/ProvisionalNote.vue';
import { searched } from '../../../leaderboard/search.ts';
import { contestLink } from '../../../links.ts';
import { router } from '../../../router.ts';
import { canJudge, useContest, useLive } from '../../../stores/contest.ts';
import { programsToAdd } from '../add-program.ts';
import { useAgainstBest } from '../replays.ts';
import StaleNotice from '../judging/StaleNotice.vue';
import PlayFinalButton from '../ladder/PlayFinalButton.vue';
import BeforeStartCard from './BeforeStartCard.vue';
import UncountedNotices from './UncountedNotices.vue';

const { view, search } = defineProps<{ view: StandingsView; search: string }>();
const contest = useContest();
const { file } = contest;
const standings = useLive(['setup', 'submissions', 'matches'], (signal) =>
  api.contest.standings({ file, ...view }, { signal }),
);
const rows = computed(() => searched(standings.data?.rows ?? [], search, (row) => `${row.team} ${row.organisation}`));
const againstBest = useAgainstBest();

function open({ submission }: Cell): void {
  if (submission !== null) void router.push(contestLink(file, `submissions/${submission}`));
}

function compare({ submission }: Cell): void {
  if (submission !== null) void againstBest.run({ submission });
}
</script>

<template>
  <BeforeStartCard />
  <StaleNotice />
  <UncountedNotices />
  <AsyncView v-slot="{ data }" :state="standings">
    <AppNotice v-if="data.frozenFrom !== null"
      >The public sees no result from {{ formatContestTime(data.frozenFrom) }} on, until you lift the freeze.</AppNotice
    >
    <ProvisionalNote :standings="data" class="small">
      <PlayFinalButton v-if="data.problems.some(({ ladder }) => ladder?.stage === 'ladder')" />
    </ProvisionalNote>
    <LeaderboardTable
      v-if="rows.length > 0"
      class="panel"
      :standings="{ ...data, rows }"
      @open="open"
      :on-compare="canJudge(contest) ? compare : undefined"
    />
    <EmptyState v-else-if="data.rows.length > 0" :icon="SearchX" title="No team has that name" />
    <EmptyState v-else :icon="Trophy" title="Nobody has entered the lists yet">
      Bring in your teams, or drop a program anywhere on this window.
      <template #actions>
        <AppButton :icon="Users" :to="contestLink(file, 'teams')">Add teams</AppButton>
        <AppButton v-if="canJudge(contest)" :icon="Plus" @click="programsToAdd = []">Add a program</AppButton>
      </template>
    </EmptyState>
  </AsyncView>
</template>
