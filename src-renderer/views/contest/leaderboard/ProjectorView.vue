<script setup lang="ts">
import { Snowflake, X } from '@lucide/vue';
import { onKeyStroke, useElementSize, useIntervalFn } from '@vueuse/core';
import { computed, onMounted, onUnmounted, useTemplateRef } from 'vue';
import { api, desktop } from '../../../api.ts';
import AppLogo from '../../../components/AppLogo.vue';
import AsyncView from '../../../components/AsyncView.vue';
import IconButton from '../../../components/IconButton.vue';
import { useNow } from '../../../composables/now.ts';
import { useQuery } from '../../../composables/query.ts';
import ContestClock from '../../../leaderboard/ContestClock.vue';
import LeaderboardTable from '../../../leaderboard/LeaderboardTable.vue';
import { contestLink } from '../../../links.ts';
import { router } from '../../../router.ts';
import { useContest, useLive } from '../../../stores/contest.ts';

const contest = useContest();
const now = useNow();
const group = useQuery('group');
const standings = useLive(['setup', 'submissions'], (signal) =>
  api.contest.standings({ file: contest.file, public: true, group: group.value || undefined }, { signal }),
);
const groupName = computed(() => contest.overview.groups.find(({ id }) => id === group.value)?.name);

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

// The room may still be watching, so it leaves to the public's view and not the jury's.
const leave = (): unknown => router.push(contestLink(contest.file, 'leaderboard?for=public'));
onKeyStroke('Escape', leave);
onMounted(() => desktop.setFullScreen({ on: true }));
onUnmounted(() => desktop.setFullScreen({ on: false }));
</script>

<template>
  <div class="projector">
    <header class="row nowrap">
      <AppLogo class="logo" />
      <h1 class="truncate grow">
        {{ contest.overview.settings.name }} <span v-if="groupName" class="muted">· {{ groupName }}</span>
      </h1>
      <span v-if="standings.data && standings.data.frozenFrom !== null" class="row nowrap frozen"
        ><Snowflake /> Frozen</span
      >
      <ContestClock v-if="contest.overview.settings.clock" :clock="contest.overview.settings.clock" :now />
      <IconButton :icon="X" label="Leave the projector view" shortcut="Esc" @click="leave" />
    </header>
    <div ref="room" class="room">
      <AsyncView v-slot="{ data }" :state="standings"
        ><LeaderboardTable ref="table" class="panel" :standings="data" :row-height="rowHeight"
      /></AsyncView>
    </div>
  </div>
</template>

<style scoped>
.projector {
  display: flex;
  flex-direction: column;
  gap: 2.4vh;
  height: 100%;
  padding: 3vh 3vw;
}
header {
  gap: 0.7em;
  font-size: 3vh;
}
h1 {
  font-size: 1.5em;
}
.logo {
  width: 1.8em;
  height: 1.8em;
}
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
