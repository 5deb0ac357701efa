<script setup lang="ts">
import { Globe, PartyPopper, Sun } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { SiteState } from '../../../../src-shared/contract/site-host.ts';
import { freezeTime, isOver } from '../../../../src-shared/standings/clock.ts';
import { api, desktop } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import SelectInput from '../../../components/SelectInput.vue';
import SwitchInput from '../../../components/SwitchInput.vue';
import { useAction } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { useNow } from '../../../composables/now.ts';
import { contestLink } from '../../../links.ts';
import { announceSaved } from '../../../shell/saved.ts';
import { useContest } from '../../../stores/contest.ts';
import { useThaw } from '../clock.ts';

defineProps<{ site: SiteState }>();
const contest = useContest();
const { file } = contest;
const now = useNow();
const group = ref('');

const over = computed(() => isOver(contest.overview.settings.clock, now.value));
const isFrozen = computed(() => freezeTime(contest.overview.settings.clock) !== null);
const groups = computed(() => [
  { value: '', label: 'All groups' },
  ...contest.overview.groups.map(({ id, name }) => ({ value: id, label: name })),
]);

const thaw = useThaw();
const openReplays = useAction(async (_, replaysOpen: boolean) => {
  const text =
    'Everyone who reaches the site sees the secret tests and every team’s runs, and no one can submit any more.';
  if (replaysOpen && !(await confirm({ title: 'Open all replays?', text, action: 'Open the replays' }))) return;
  await api.siteHost.configure({ file, replaysOpen });
});
const exportSite = useAction(async (signal) => {
  const [folder] = await desktop.openDialog({ title: 'Where to put the site’s folder', kind: 'folder' });
  if (folder) announceSaved(await api.siteHost.export({ file, folder }, { signal }), 'the site');
});
</script>

<template>
  <AppCard title="After the contest" :subtitle="over ? '' : 'The ceremony and the replays wait for the end'">
    <div class="row">
      <AppButton
        variant="primary"
        :icon="PartyPopper"
        :disabled="!over"
        :to="{ path: contestLink(file, 'ceremony'), query: { group: group || undefined } }"
        >Start the ceremony</AppButton
      >
      <SelectInput v-if="over && groups.length > 1" v-model="group" aria-label="Group" :options="groups" />
      <AppButton v-if="over && isFrozen" :icon="Sun" :busy="thaw.busy" @click="thaw.run()">Lift the freeze</AppButton>
      <AppButton :icon="Globe" :disabled="exportSite.busy" @click="exportSite.run()">Export as a site…</AppButton>
    </div>
    <ProgressBar v-if="exportSite.busy" label="Writing the site…" @cancel="exportSite.cancel()" />
    <SwitchInput
      v-if="over"
      label="Open all replays to everyone"
      :hint="site.replaysRefusal ?? 'On the site, and in an export.'"
      :disabled="site.replaysRefusal !== null"
      :model-value="site.settings.replaysOpen && site.replaysRefusal === null"
      @update:model-value="openReplays.run($event)"
    />
  </AppCard>
</template>
