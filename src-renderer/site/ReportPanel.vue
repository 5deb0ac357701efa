<script setup lang="ts">
import { Play } from '@lucide/vue';
import { computed, nextTick, ref, useTemplateRef } from 'vue';
import type { Lobby, Report, TestReport } from '../../src-shared/contract/site-types.ts';
import { formatMs, formatNumber, formatPoints } from '../../src-shared/format.ts';
import { scores, scoreUnit } from '../../src-shared/run.ts';
import { formatContestTime } from '../../src-shared/standings/clock.ts';
import { rules } from '../../src-shared/standings/rules/index.ts';
import AppBadge from '../components/AppBadge.vue';
import AppButton from '../components/AppButton.vue';
import AppNotice from '../components/AppNotice.vue';
import SubtaskList from '../components/SubtaskList.vue';
import VerdictBadge from '../components/VerdictBadge.vue';
import BotGames from './BotGames.vue';
import { figureOf, lineUpOf } from './games.ts';
import ReplayPane from './ReplayPane.vue';
import ResultHeading from './ResultHeading.vue';

/** A submission with its tests, and the replay of the one that the reader picks. */
const {
  lobby,
  report,
  waiting = 'Not judged yet',
} = defineProps<{
  lobby: Lobby;
  report: Report;
  waiting?: string;
  loadReplay: (position: number, signal: AbortSignal) => Promise<Uint8Array>;
  frameUrl?: string;
}>();

const problem = computed(() => lobby.problems.find(({ id }) => id === report.problem));
const hasPoints = computed(() => !rules[lobby.rule].passFail);
const about = computed(() =>
  [report.teamName, problem.value?.title, report.program, formatContestTime(report.time)].filter(Boolean).join(' · '),
);
const measures = ({ cost, points, cpuMs }: TestReport): string =>
  [
    cost !== null &&
      (problem.value?.unit !== scoreUnit || cost !== points) &&
      `${formatNumber(cost, 6)} ${problem.value?.unit}`,
    cpuMs !== null && formatMs(cpuMs),
  ]
    .filter(Boolean)
    .join(' · ');
/** A hint is the same for every test with that verdict, so it is given once. */
const isNews = (test: TestReport): boolean => report.tests.find(({ message }) => message === test.message) === test;
const hint = computed(() => (report.tests.some(({ message }) => message) ? '' : report.message));
const advice = computed(() =>
  report.tests.some(({ message }) => message.includes(report.advice)) ? '' : report.advice,
);

type Watched = Pick<TestReport, 'position' | 'name' | 'points'>;
const chosen = ref<Watched>();
/** A wrong answer on a sample is what a beginner most needs to see, so it is open from the start. */
const watched = computed(
  () => chosen.value ?? report.tests.find(({ sample, verdict, hasReplay }) => sample && verdict === 'WA' && hasReplay),
);
const heading = useTemplateRef('heading');
async function watchReplay(test: Watched): Promise<void> {
  chosen.value = test;
  await nextTick();
  heading.value?.scrollIntoView({ behavior: 'smooth' });
}
</script>

<template>
  <ResultHeading
    :verdict="report.verdict"
    :waiting
    :figure="figureOf(report, lobby.rule)"
    :unit="report.bot && !hasPoints ? 'of the wins' : 'points'"
    >{{ about }}</ResultHeading
  >
  <AppNotice v-if="!report.counts" tone="warn">This submission does not count.</AppNotice>
  <AppNotice v-if="report.overridden">The jury has set this result.</AppNotice>
  <pre v-if="report.verdict === 'CE' && hint" class="output" tabindex="0">{{ hint }}</pre>
  <AppNotice v-else-if="hint">{{ hint }}</AppNotice>
  <AppNotice v-if="advice" tone="warn">{{ advice }}</AppNotice>
  <SubtaskList v-if="hasPoints" :subtasks="report.subtasks" />
  <BotGames
    :report
    :trials="lobby.trials && !lobby.replaysOpen"
    @watch="watchReplay({ position: $event.id, name: lineUpOf($event), points: null })"
  />
  <h2 v-if="report.bot && report.tests.length > 0">Its check, against itself</h2>
  <ul v-if="report.tests.length > 0" class="panel" aria-label="Tests">
    <li v-for="test in report.tests" :key="test.position">
      <span class="verdict">
        <AppBadge v-if="report.putOff && !test.verdict" title="It cannot change the result, and is played later"
          >Put off</AppBadge
        >
        <VerdictBadge v-else :verdict="test.verdict" />
      </span>
      <div class="grow">
        <strong>{{ test.name }}</strong> <span class="muted small num measures">{{ measures(test) }}</span>
      </div>
      <span v-if="hasPoints && scores(test) && !(test.sample && test.points === 0)" class="num">{{
        formatPoints(test.points ?? 0)
      }}</span>
      <AppButton
        v-if="test.hasReplay"
        size="sm"
        :icon="Play"
        :aria-label="`Replay of ${test.name}`"
        :aria-pressed="watched?.position === test.position"
        @click="watchReplay(test)"
        >Replay</AppButton
      >
      <p v-if="test.message && isNews(test)" class="message">{{ test.message }}</p>
    </li>
  </ul>
  <template v-if="watched">
    <h2 ref="heading">Replay of {{ watched.name }}</h2>
    <ReplayPane
      :key="watched.position"
      :load="loadReplay.bind(null, watched.position)"
      :points="watched.points"
      :frame-url
    />
  </template>
</template>

<style scoped>
ul {
  padding: 0;
}
li {
  display: flex;
  flex-wrap: wrap;
  gap: 2px 12px;
  align-items: center;
  min-height: 42px;
  padding: 8px 16px;
}
li + li {
  border-top: 1px solid var(--border);
}
.verdict {
  flex: none;
  min-width: 56px;
}
.measures {
  margin-left: 6px;
}
.message {
  width: 100%;
  padding-left: 68px;
  color: var(--text-2);
  font-size: 13px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
@media (width < 600px) {
  .message {
    padding-left: 0;
  }
}
h2 {
  scroll-margin-top: 16px;
}
</style>
