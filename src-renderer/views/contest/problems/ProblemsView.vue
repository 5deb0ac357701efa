<script setup lang="ts">
import { Pencil, Swords } from '@lucide/vue';
import { computed, ref } from 'vue';
import { wallClockWords } from '../../../../src-shared/contract/contest-ladder.ts';
import { counted, formatCpuLimit, formatNumber } from '../../../../src-shared/format.ts';
import { games } from '../../../../src-shared/games/index.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import StatementView from '../../../components/StatementView.vue';
import { useAsync } from '../../../composables/async.ts';
import { useQuery } from '../../../composables/query.ts';
import { canJudge, useContest } from '../../../stores/contest.ts';
import StaleNotice from '../judging/StaleNotice.vue';
import PackagePicker from '../setup/PackagePicker.vue';
import { draftOf, draftOfGame, type ProblemDraft } from '../setup/problem-draft.ts';
import ProblemDialog from './ProblemDialog.vue';

const contest = useContest();
const chosen = useQuery('problem');
const problem = computed(
  () => contest.overview.problems.find(({ id }) => id === chosen.value) ?? contest.overview.problems.at(0),
);
const id = computed(() => problem.value?.id);
const statement = useAsync(async () =>
  id.value && canJudge(contest, id.value) ? api.contest.statement({ file: contest.file, problem: id.value }) : null,
);
/** Each gets its dialog in turn, so that a package that arrives late does not take over the open one. */
const editing = ref<{ given: ProblemDraft; isNew: boolean }[]>([]);

function add(given: ProblemDraft): void {
  if (!editing.value.some((other) => other.given.problem === given.problem)) editing.value.push({ given, isNew: true });
}

const missingGames = computed(() =>
  games
    .filter((game) => !contest.overview.problems.some((problem) => problem.game === game.id))
    .map((game) => ({ label: game.title, icon: Swords, run: () => add(draftOfGame(game)) })),
);
const sources = {
  classroom: 'generated at classroom size',
  full: 'generated over the full range',
  files: 'from files',
};
</script>

<template>
  <div class="page">
    <StaleNotice />
    <AppNotice v-if="problem?.wallClock" tone="warn">{{ wallClockWords(problem.title) }}</AppNotice>
    <div class="split">
      <div class="stack side">
        <nav class="panel list" aria-label="Problems">
          <button
            v-for="each in contest.overview.problems"
            :key="each.id"
            :aria-current="each.id === id"
            @click="chosen = each.id"
          >
            <strong class="truncate">{{ each.title }}</strong><span class="muted small mono">{{ each.id }}</span>
          </button>
        </nav>
        <AppCard v-if="problem">
          <dl class="facts small">
            <dt>Weight</dt>
            <dd>{{ formatNumber(problem.weight, 3) }}</dd>
            <template v-if="problem.limits">
              <dt>CPU time</dt>
              <dd>{{ formatCpuLimit(problem.limits) }}</dd>
              <dt>Memory</dt>
              <dd>{{ formatNumber(problem.limits.memoryMb) }} MB</dd>
            </template>
            <dt>{{ problem.ladder ? 'Games' : 'Tests' }}</dt>
            <dd v-if="problem.ladder">
              Of {{ problem.ladder.players }} players, {{ formatNumber(problem.ladder.games) }} for each bot, on
              {{ problem.ladder.fields ? `your ${counted(problem.ladder.fields, 'field')}` : 'fresh fields' }}
            </dd>
            <dd v-else-if="!problem.limits">None were imported</dd>
            <dd v-else>
              {{ counted(problem.tests.length, 'test') }}{{ problem.source ? `, ${sources[problem.source]}` : '' }}
            </dd>
          </dl>
          <AppButton
            :icon="Pencil"
            :disabled="contest.overview.readOnly"
            @click="editing.push({ given: draftOf(problem), isNew: false })"
            >Change</AppButton
          >
        </AppCard>
        <PackagePicker v-if="!contest.overview.readOnly" label="Add a problem" :more="missingGames" @pick="add" />
      </div>
      <div class="stack panel text">
        <h2 v-if="problem" class="title">{{ problem.title }}</h2>
        <AsyncView v-slot="{ data }" :state="statement">
          <StatementView v-if="data?.text" :statement="data" />
          <EmptyState v-else :icon="Swords" title="There is no statement to show" />
        </AsyncView>
      </div>
    </div>
    <ProblemDialog
      v-if="editing.length > 0"
      :key="editing[0].given.problem"
      v-bind="editing[0]"
      @close="editing.shift()"
    />
  </div>
</template>

<style scoped>
.split {
  display: grid;
  grid-template-columns: 240px minmax(0, 1fr);
  gap: 16px;
  align-items: start;
}
.side {
  position: sticky;
  top: 16px;
}
.list {
  display: grid;
  max-height: 40vh;
  padding: 5px;
  overflow-y: auto;
}
.list button {
  display: grid;
  line-height: 1.35;
  min-width: 0;
  padding: 7px 10px;
  border-radius: var(--radius);
}
.list button:hover {
  background: var(--surface-3);
}
.list [aria-current='true'] {
  color: var(--accent-text);
  background: var(--accent-soft);
}
.title {
  font-size: 19px;
}
.text {
  padding: 26px 32px;
}
</style>
