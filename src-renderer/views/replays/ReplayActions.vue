<script setup lang="ts">
import { Columns2, Download } from '@lucide/vue';
import { computed, ref } from 'vue';
import { api, desktop } from '../../api.ts';
import AppMenu from '../../components/AppMenu.vue';
import type { MenuItem } from '../../components/option.ts';
import ProgressBar from '../../components/ProgressBar.vue';
import { useAction } from '../../composables/async.ts';
import { contestLink, fileName } from '../../links.ts';
import { replayLink } from '../../player/links.ts';
import { router } from '../../router.ts';
import { paceSetters } from '../contest/setup/solvers.ts';
import type { LoadedReplay } from './load.ts';
import { openBestRun, openWorstTest } from './related-runs.ts';
import { saveAs } from './save.ts';

/** The actions are those of the first replay, but the web page has both. */
const { loaded } = defineProps<{ loaded: LoadedReplay[] }>();

type Work = (signal: AbortSignal) => Promise<unknown>;
const action = useAction((signal, work: Work) => work(signal));
const item = (label: string, work: Work, divided = false): MenuItem => ({
  label,
  divided,
  disabled: action.busy,
  run: () => action.run(work),
});
const judging = ref('');

async function besideFile(): Promise<void> {
  const filters = [{ name: 'Replays', extensions: ['replay'] }];
  const [path] = await desktop.openDialog({ title: 'Choose a replay of the same test', filters });
  if (path) await router.push(replayLink(loaded[0].source, { kind: 'file', path }));
}

async function besideProgram(signal: AbortSignal, solver?: string): Promise<void> {
  const [{ source, replay }] = loaded;
  const program = solver ?? (await desktop.openDialog({ title: 'Choose a program to run on this test' }))[0];
  if (!program) return;
  // Only a contest keeps the package along with the replay.
  const needsPackage = replay.header.problem.game === null && source.kind !== 'contest';
  const [problem] = needsPackage
    ? await desktop.openDialog({
        title: 'Choose the package’s zip, or the file that describes it, such as problem.yaml',
      })
    : [];
  if (needsPackage && !problem) return;
  judging.value = `Running ${fileName(program)}`;
  const other = await api.replays
    .runOnTest({ source, program, problem }, { signal })
    .finally(() => (judging.value = ''));
  await router.push(replayLink(source, other));
}

const comparisons = computed(() => {
  const [{ source, replay, inContest }] = loaded;
  const solvers = replay.header.problem.game === null ? [] : paceSetters;
  return [
    ...(inContest ? [item('The best run on this test', () => openBestRun(inContest.file, inContest.run, source))] : []),
    item('A replay file…', besideFile),
    item('Run a program on this test…', besideProgram, true),
    ...solvers.map(({ name }) => item(`Run ${name}`, (signal) => besideProgram(signal, name))),
  ];
});

const saves = computed(() => {
  const [{ file, replay }] = loaded;
  const name = `${replay.header.problem.id}-${replay.header.test.name}`;
  const sources = loaded.map((each) => each.file);
  return [
    item('Web page that plays it…', async () =>
      saveAs('Web page', `${name}.html`, await api.replays.page({ sources })),
    ),
    item('Replay file…', () => saveAs('Replay', `${name}.replay`, file)),
    item('Its test…', async () => saveAs('Test', `${name}.txt`, await api.replays.test({ source: file }))),
  ];
});

const places = computed(() => {
  if (loaded.length > 1) {
    return loaded.map(({ source }, index) =>
      item(`The ${index === 0 ? 'left' : 'right'} run alone`, () => router.push(replayLink(source))),
    );
  }
  if (!loaded[0].inContest) return [];
  const { file, run } = loaded[0].inContest;
  return [
    item('The submission', () => router.push(contestLink(file, `submissions/${run.submission}`))),
    item('The submission’s worst test', () => openWorstTest(file, run)),
    item('The best run on this test', () => openBestRun(file, run)),
    item('All runs on this test', () =>
      router.push({ path: contestLink(file, 'runs'), query: { problem: run.problem, test: run.test, sort: 'cost' } }),
    ),
  ];
});
</script>

<template>
  <ProgressBar v-if="judging" :label="judging" style="width: 200px" @cancel="action.cancel()" />
  <AppMenu label="Compare with" :icon="Columns2" :items="comparisons" />
  <AppMenu label="Save" :icon="Download" :items="saves" />
  <AppMenu v-if="places.length > 0" label="Go to" :items="places" />
</template>
