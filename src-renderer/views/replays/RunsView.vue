<script setup lang="ts">
import { ArrowDown, ArrowUp, Film, SearchX } from '@lucide/vue';
import { computed, watch } from 'vue';
import { runFilterSchema } from '../../../src-shared/contract/contest-runs.ts';
import { counted, formatBytes, formatMs, formatNumber } from '../../../src-shared/format.ts';
import { scoreUnit, verdictNames, verdicts } from '../../../src-shared/run.ts';
import { api } from '../../api.ts';
import AsyncView from '../../components/AsyncView.vue';
import EmptyState from '../../components/EmptyState.vue';
import PageStepper from '../../components/PageStepper.vue';
import SelectInput from '../../components/SelectInput.vue';
import VerdictBadge from '../../components/VerdictBadge.vue';
import { useKept } from '../../composables/place.ts';
import { useQuery } from '../../composables/query.ts';
import { contestLink } from '../../links.ts';
import { useContest, useLive } from '../../stores/contest.ts';
import ProblemSelect from '../contest/ProblemSelect.vue';
import TeamSelect from '../contest/TeamSelect.vue';
import RunActions from './RunActions.vue';

const contest = useContest();
const { file } = contest;
const [team, problem, verdict, test, minCost, maxCost] = ['team', 'problem', 'verdict', 'test', 'min', 'max'].map(
  (name) => useQuery(name),
);
/** A column's key, after a minus for descending order. The newest runs come first. */
const order = useQuery('sort', '-id');
const filter = computed(() => ({
  team: team.value || undefined,
  problem: problem.value || undefined,
  verdict: verdict.value || undefined,
  test: test.value || undefined,
  minCost: minCost.value ? Number(minCost.value) : undefined,
  maxCost: maxCost.value ? Number(maxCost.value) : undefined,
}));
const filtered = computed(() => Object.values(filter.value).some((value) => value !== undefined));
const limit = 100;
const offset = useKept('offset', 0);
watch([filter, order], () => (offset.value = 0));

const list = useLive(['setup', 'submissions', 'runs'], (signal) => {
  const sorting = { sort: order.value.replace('-', ''), descending: order.value.startsWith('-') };
  return api.contestRuns.list(
    { file, ...runFilterSchema.parse({ ...filter.value, ...sorting, offset: offset.value, limit }) },
    { signal },
  );
});

const verdictOptions = [
  { value: '', label: 'All verdicts' },
  ...verdicts.map((value) => ({ value, label: verdictNames[value] })),
];
const testOptions = computed(() => {
  const problems = contest.overview.problems.filter(({ id }) => !problem.value || id === problem.value);
  const names = new Set([...problems.flatMap(({ tests }) => tests.map(({ name }) => name)), test.value]);
  return [
    { value: '', label: 'All tests' },
    ...[...names].filter(Boolean).map((name) => ({ value: name, label: name })),
  ];
});

const measure = computed(() => {
  const shown = contest.overview.problems.filter(({ id }) => !problem.value || id === problem.value);
  return [...new Set(shown.map(({ unit }) => (unit === scoreUnit ? 'score' : 'cost')))].join(' or ') || 'cost';
});
const measureTitle = computed(() => measure.value[0].toUpperCase() + measure.value.slice(1));
const columns = computed(() => ({
  id: 'Run',
  team: 'Team',
  problem: 'Problem',
  test: 'Test',
  verdict: 'Verdict',
  cost: measureTitle.value,
  cpuMs: 'CPU time',
  memoryKb: 'Memory',
}));
const numeric = ['cost', 'cpuMs', 'memoryKb'];
const directionOf = (key: string): 'ascending' | 'descending' | undefined =>
  order.value === key ? 'ascending' : order.value === `-${key}` ? 'descending' : undefined;
const typed = (event: Event): string => (event.target as HTMLInputElement).value;
</script>

<template>
  <div class="page fill">
    <div class="row">
      <TeamSelect v-model="team" aria-label="Team" style="max-width: 180px" />
      <ProblemSelect v-model="problem" none="All problems" aria-label="Problem" />
      <SelectInput v-model="test" aria-label="Test" :options="testOptions" style="max-width: 160px" />
      <SelectInput v-model="verdict" aria-label="Verdict" :options="verdictOptions" />
      <span class="muted small">{{ measureTitle }}</span>
      <input
        class="input cost"
        type="number"
        step="any"
        placeholder="From"
        :aria-label="`Lowest ${measure}`"
        :value="minCost"
        @change="minCost = typed($event)"
      />
      <input
        class="input cost"
        type="number"
        step="any"
        placeholder="To"
        :aria-label="`Highest ${measure}`"
        :value="maxCost"
        @change="maxCost = typed($event)"
      />
      <div class="grow" />
      <span v-if="list.data && list.data.total <= limit" class="muted small">{{
        counted(list.data.total, 'run')
      }}</span>
      <PageStepper v-model="offset" :total="list.data?.total ?? 0" :limit />
    </div>
    <AsyncView v-slot="{ data }" :state="list">
      <div v-if="data.rows.length > 0" :key="offset" class="panel scrolls">
        <table class="table" aria-label="Runs">
          <thead>
            <tr>
              <th
                v-for="(title, key) in columns"
                :key
                :class="{ num: numeric.includes(key) }"
                :aria-sort="directionOf(key)"
              >
                <button type="button" class="sorter" @click="order = order === key ? `-${key}` : key">
                  {{ title }}
                  <component :is="order === key ? ArrowUp : ArrowDown" v-if="directionOf(key)" :size="12" />
                </button>
              </th>
              <th><span class="sr-only">Replay</span></th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="run in data.rows" :key="run.id">
              <td class="muted">{{ run.id }}</td>
              <th scope="row" class="truncate team">
                <RouterLink :to="contestLink(file, `submissions/${run.submission}`)" :title="run.program">{{
                  run.teamName
                }}</RouterLink>
              </th>
              <td>{{ run.problem }}</td>
              <td class="mono">{{ run.test }}</td>
              <td><VerdictBadge :verdict="run.verdict" /></td>
              <td class="num">{{ run.cost === null ? '–' : formatNumber(run.cost, 2) }}</td>
              <td class="num">{{ formatMs(run.cpuMs) }}</td>
              <td class="num">{{ formatBytes(run.memoryKb * 1024) }}</td>
              <td class="num"><RunActions :run /></td>
            </tr>
          </tbody>
        </table>
      </div>
      <EmptyState v-else-if="filtered" :icon="SearchX" title="No run fits these filters" />
      <EmptyState v-else :icon="Film" title="No runs yet"
        >Every program’s run on every test appears here, with its replay.</EmptyState
      >
    </AsyncView>
  </div>
</template>

<style scoped>
.cost {
  width: 104px;
}
.sorter {
  display: inline-flex;
  gap: 3px;
  align-items: center;
}
.sorter:hover,
[aria-sort] .sorter {
  color: var(--text);
}
.team {
  max-width: 220px;
}
.team a {
  color: inherit;
  text-decoration: none;
}
.team a:hover {
  text-decoration: underline;
}
</style>
