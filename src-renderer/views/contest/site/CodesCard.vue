<script setup lang="ts">
import { Eye, KeyRound, Printer, Users } from '@lucide/vue';
import { computed, ref } from 'vue';
import { roomAddress, type SiteState, type TeamCode } from '../../../../src-shared/contract/site-host.ts';
import { counted } from '../../../../src-shared/format.ts';
import { api, desktop } from '../../../api.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppMenu from '../../../components/AppMenu.vue';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import IconButton from '../../../components/IconButton.vue';
import type { MenuItem } from '../../../components/option.ts';
import SearchInput from '../../../components/SearchInput.vue';
import VirtualList from '../../../components/VirtualList.vue';
import { useAction } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { toast } from '../../../composables/toast.ts';
import { searched } from '../../../leaderboard/search.ts';
import { contestLink } from '../../../links.ts';
import { announceSaved } from '../../../shell/saved.ts';
import { useContest, useLive } from '../../../stores/contest.ts';

const { site } = defineProps<{ site: SiteState }>();
const contest = useContest();
const { file } = contest;
const rowHeight = 40;
const search = ref('');
// This screen may well be on the projector.
const showsCodes = ref(false);

const codes = useLive(['setup', 'site'], (signal) => api.siteHost.codes({ file }, { signal }));
const byTeam = computed(() => Map.groupBy(site.visitors, ({ team }) => team));
const addressesOf = (team: string | null): string[] => [
  ...new Set(byTeam.value.get(team)?.map(({ address }) => address)),
];
const rows = computed(() => searched(codes.data ?? [], search.value, ({ name }) => name));
const summary = computed(() => {
  const all = codes.data ?? [];
  const others = addressesOf(null).length;
  const connected = `${all.filter(({ id }) => byTeam.value.has(id)).length} of ${all.length} connected`;
  return others > 0 ? `${connected}, and ${counted(others, 'device')} not signed in` : connected;
});

const print = useAction(async (_, team?: TeamCode) => {
  const html = await api.siteHost.slips({ file, team: team?.id });
  const name = `${contest.overview.settings.name} ${team ? `slip of ${team.name}` : 'slips'}.pdf`;
  const filters = [{ name: 'PDF', extensions: ['pdf'] }];
  const path = await desktop.savePdf({ title: 'Save the slips', name, filters, html, landscape: false });
  announceSaved(path);
  if (path && !roomAddress(site.addresses))
    toast.info('These slips have no address. For one, open the site to the room’s network, and save them again.');
});
const reset = useAction(async (_, { id, name }: TeamCode) => {
  const text = 'Its old code stops working, and it is signed out on every device.';
  if (!(await confirm({ title: `Give “${name}” a new code?`, text, action: 'Reset the code' }))) return;
  await api.siteHost.resetCode({ file, team: id });
  toast.success(`“${name}” has a new code.`);
});
const menuOf = (team: TeamCode): MenuItem[] => [
  { label: 'Print its slip', icon: Printer, run: () => print.run(team) },
  { label: 'Reset its code…', icon: KeyRound, run: () => reset.run(team) },
];
</script>

<template>
  <AppCard title="Teams and codes" :subtitle="summary" flush>
    <template v-if="codes.data?.length" #actions>
      <SearchInput v-if="codes.data.length > 8" v-model="search" label="Find a team" class="find" />
      <IconButton :icon="Eye" label="Show the codes" :pressed="showsCodes" @click="showsCodes = !showsCodes" />
      <AppButton :icon="Printer" :busy="print.busy" @click="print.run()">Slips</AppButton>
    </template>
    <AsyncView v-slot="{ data }" :state="codes">
      <VirtualList
        v-if="rows.length > 0"
        role="list"
        aria-label="Teams and codes"
        :count="rows.length"
        :row-height="rowHeight"
        :style="{ height: `${Math.min(8.5, rows.length) * rowHeight}px` }"
      >
        <template #default="{ index }">
          <div class="row nowrap team" role="listitem">
            <span class="grow truncate"
              ><bdi>{{ rows[index].name }}</bdi></span
            >
            <AppBadge v-if="byTeam.has(rows[index].id)" tone="good" :title="addressesOf(rows[index].id).join(', ')">
              Connected{{ addressesOf(rows[index].id).length > 1 ? ` from ${addressesOf(rows[index].id).length}` : '' }}
            </AppBadge>
            <code :class="{ muted: !showsCodes }">{{ showsCodes ? rows[index].code : '••••-••••-••••' }}</code>
            <AppMenu :label="`More about ${rows[index].name}`" :items="menuOf(rows[index])" />
          </div>
        </template>
      </VirtualList>
      <EmptyState v-else-if="data.length > 0" title="No team matches" />
      <EmptyState v-else :icon="Users" title="No teams yet">
        Add them, and each gets a code on a slip. Or let them register.
        <template #actions><AppButton :to="contestLink(file, 'teams')">Add teams</AppButton></template>
      </EmptyState>
    </AsyncView>
  </AppCard>
</template>

<style scoped>
.find {
  width: 140px;
}
.team {
  gap: 12px;
  height: 100%;
  padding: 0 8px 0 16px;
  box-shadow: 0 1px var(--border);
}
</style>
