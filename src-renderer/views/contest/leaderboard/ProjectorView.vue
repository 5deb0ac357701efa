<script setup lang="ts">
import { Snowflake } from '@lucide/vue';
import { useElementSize, useIntervalFn } from '@vueuse/core';
import { computed, useTemplateRef } from 'vue';
import { api } from '../../../api.ts';
import AsyncView from '../../../components/AsyncView.vue';
import { useNow } from '../../../composables/now.ts';
import { useQuery } from '../../../composables/query.ts';
import ContestClock from '../../../leaderboard/ContestClock.vue';
import LeaderboardTable from '../../../leaderboard/LeaderboardTable.vue';
import { useContest, useLive } from '../../../stores/contest.ts';
import ProjectorFrame from './ProjectorFrame.vue';

const contest = useContest();
const now = useNow();
const group = useQuery('group');
const standings = useLive(['setup', 'submissions'], (signal) =>
  api.contest.standings({ file: contest.file, public: true, group: group.value || undefined }, { signal }),
);

// Rows are as large as the screen allows for 9 to 15 of them, and no larger than lets every column fit.
const { width, height } = useElementSize(useTemplateRef('room'));
const rowHeight = computed(() => {
  const { rows = [], problems = [] } = standings.data ?? {};
  const byHeight = height.value / (Math.min(15, Math.max(9, rows.length)) + 0.9);
  return Math.max(
    32,
    Math.floor(Math.min(byHeight, width.value / (6.6 + problems.length * (problems.length > 6 ? 1.35 : 1.9)))),
  );
});

const table = useTemplateRef('table');
useIntervalFn(function turnPage() {
  const scroller = table.value?.list?.scroller;
  if (!scroller) return;
  const atEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 2;
  const page = (Math.floor(scroller.clientHeight / rowHeight.value) - 1) * rowHeight.value;
  scroller.scrollTo({ top: atEnd ? 0 : scroller.scrollTop + page, behavior: 'smooth' });
}, 10_000);
</script>

<template>
  <ProjectorFrame :group leave-label="Leave the projector view" back="leaderboard?for=public">
    <template #aside>
      <span v-if="standings.data && standings.data.frozenFrom !== null" class="row nowrap frozen"
        ><Snowflake /> Frozen</span
      >
      <ContestClock v-if="contest.overview.settings.clock" :clock="contest.overview.settings.clock" :now />
    </template>
    <div ref="room" class="room">
      <AsyncView v-slot="{ data }" :state="standings"
        ><LeaderboardTable ref="table" class="panel" :standings="data" :row-height="rowHeight"
      /></AsyncView>
    </div>
  </ProjectorFrame>
</template>

<style scoped>
.frozen {
  flex: none;
  color: var(--info);
}
.room {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
</style>
