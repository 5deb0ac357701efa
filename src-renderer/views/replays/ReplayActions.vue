<script setup lang="ts">
import { Columns2, Download } from '@lucide/vue';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import { api, desktop } from '../../api.ts';
import AppMenu from '../../components/AppMenu.vue';
import type { MenuItem } from '../../components/option.ts';
import { useAction } from '../../composables/async.ts';
import { replayLink } from '../../player/links.ts';
import type { LoadedReplay } from './load.ts';
import { saveAs } from './save.ts';

const { loaded } = defineProps<{ loaded: LoadedReplay[] }>();
const router = useRouter();
const action = useAction((signal, work: (signal: AbortSignal) => Promise<unknown>) => work(signal));
const item = (label: string, work: (signal: AbortSignal) => Promise<unknown>): MenuItem => ({
  label,
  run: () => action.run(work),
});

async function besideFile(): Promise<void> {
  const [path] = await desktop.openDialog({
    title: 'Choose a replay of the same test',
    filters: [{ name: 'Replays', extensions: ['replay'] }],
  });
  if (path) await router.push(replayLink(loaded[0].source, { kind: 'file', path }));
}

const comparisons = computed(() => [item('A replay file…', besideFile)]);

const saves = computed(() => {
  const [{ file, replay }] = loaded;
  const { problem, test } = replay.header;
  const name = `${problem.id}-${test.name}`;
  const sources = loaded.map(({ source }) => source);
  return [
    item('Web page that plays it…', async () =>
      saveAs('Web page', `${name}.html`, await api.replays.page({ sources })),
    ),
    item('Replay file…', () => saveAs('Replay', `${name}.replay`, file)),
    item('Its test…', () => saveAs('Test', `${name}.txt`, test.text)),
  ];
});
</script>

<template>
  <AppMenu label="Compare with" :icon="Columns2" :items="comparisons" />
  <AppMenu label="Save" :icon="Download" :items="saves" />
</template>
