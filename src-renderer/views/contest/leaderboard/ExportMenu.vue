<script setup lang="ts">
import { Backpack, Braces, Download, FileCode, FileSpreadsheet, Package, Printer } from '@lucide/vue';
import type { ResultFormat } from '../../../../src-shared/contract/contest-results.ts';
import type { StandingsView } from '../../../../src-shared/contract/contest.ts';
import { ref } from 'vue';
import { api, desktop } from '../../../api.ts';
import AppMenu from '../../../components/AppMenu.vue';
import type { MenuItem } from '../../../components/option.ts';
import { useAction } from '../../../composables/async.ts';
import { announceSaved } from '../../../shell/saved.ts';
import { useContest } from '../../../stores/contest.ts';
import ExportDialog from '../../clics/ExportDialog.vue';
import TakeHomeDialog from './TakeHomeDialog.vue';

/** What is exported is what is on screen: the same group, audience and time. */
const { view } = defineProps<{ view: StandingsView }>();
const contest = useContest();
const handsOut = ref(false);
const packs = ref(false);

const save = useAction(async (_, format: ResultFormat | 'pdf') => {
  const { file, overview } = contest;
  const filters = [{ name: format.toUpperCase(), extensions: [format] }];
  const target = { title: 'Save the results', name: `${overview.settings.name} results.${format}`, filters };
  if (format === 'pdf') {
    const html = await api.contestResults.render({ file, ...view, format: 'html' });
    return announceSaved(await desktop.savePdf({ ...target, html, landscape: overview.problems.length > 5 }));
  }
  const path = await desktop.saveDialog(target);
  if (path) await api.contestResults.save({ file, ...view, format, path });
  announceSaved(path);
});

const items: MenuItem[] = [
  { label: 'Spreadsheet (CSV)', icon: FileSpreadsheet, run: () => save.run('csv') },
  { label: 'Web page (HTML)', icon: FileCode, run: () => save.run('html') },
  { label: 'For printing (PDF)', icon: Printer, run: () => save.run('pdf') },
  { label: 'For scripts (JSON)', icon: Braces, run: () => save.run('json') },
  { label: 'Take-home pages…', icon: Backpack, divided: true, run: () => (handsOut.value = true) },
  { label: 'CLICS package…', icon: Package, run: () => (packs.value = true) },
];
</script>

<template>
  <AppMenu label="Export" :icon="Download" :items />
  <TakeHomeDialog v-if="handsOut" @close="handsOut = false" />
  <ExportDialog v-if="packs" @close="packs = false" />
</template>
