<script setup lang="ts">
import { FileSpreadsheet, SearchX, UserPlus, Users } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import type { Team } from '../../../../src-shared/standings/facts.ts';
import { pathsOf } from '../../../api.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import DropZone from '../../../components/DropZone.vue';
import EmptyState from '../../../components/EmptyState.vue';
import PageStepper from '../../../components/PageStepper.vue';
import SearchInput from '../../../components/SearchInput.vue';
import { searched } from '../../../leaderboard/search.ts';
import { contestLink } from '../../../links.ts';
import { useContest } from '../../../stores/contest.ts';
import MergeDialog from './MergeDialog.vue';
import RosterDialog from './RosterDialog.vue';
import { statusLooks } from './statuses.ts';
import TeamDialog from './TeamDialog.vue';
import { groupNames } from './groups.ts';

const contest = useContest();
const search = ref('');
const editing = ref<Team | 'new'>();
const importing = ref<{ path?: string }>();
const merging = ref<Team>();

function merge(): void {
  if (editing.value !== 'new') merging.value = editing.value;
  editing.value = undefined;
}

const limit = 100;
const offset = ref(0);
watch(search, () => (offset.value = 0));
const teams = computed(() =>
  searched(contest.overview.teams, search.value, (team) =>
    [team.name, team.organisation, ...groupNames(contest, team)].join(' '),
  ).toSorted(
    (a, b) => Number(a.solver) - Number(b.solver) || a.name.localeCompare(b.name, undefined, { numeric: true }),
  ),
);
</script>

<template>
  <DropZone
    overlay
    label="Drop to import teams"
    hint="A CSV, TSV or xlsx file"
    class="page fill"
    @drop="importing = { path: pathsOf($event)[0] }"
  >
    <div class="row">
      <SearchInput v-model="search" label="Find a team" />
      <span class="muted small">{{ counted(teams.length, 'team') }}</span>
      <div class="grow" />
      <PageStepper v-model="offset" :total="teams.length" :limit />
      <AppButton :icon="UserPlus" :disabled="contest.overview.readOnly" @click="editing = 'new'">Add a team</AppButton>
      <AppButton :icon="FileSpreadsheet" :disabled="contest.overview.readOnly" @click="importing = {}"
        >Import a list</AppButton
      >
    </div>
    <div v-if="teams.length > 0" :key="offset" class="panel scrolls">
      <table class="table" aria-label="Teams">
        <thead>
          <tr>
            <th>Team</th>
            <th>Organisation</th>
            <th>Groups</th>
            <th>Status</th>
            <th><span class="sr-only">Actions</span></th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="team in teams.slice(offset, offset + limit)" :key="team.id">
            <th scope="row" class="truncate" :title="team.name">{{ team.name }}</th>
            <td class="truncate">{{ team.solver ? 'Bundled solver' : team.organisation }}</td>
            <td class="truncate">{{ groupNames(contest, team).join(', ') }}</td>
            <td>
              <AppBadge :tone="statusLooks[team.status].tone">{{ statusLooks[team.status].label }}</AppBadge>
            </td>
            <td class="num">
              <AppButton
                size="sm"
                variant="ghost"
                :aria-label="`Submissions of ${team.name}`"
                :to="{ path: contestLink(contest.file, 'submissions'), query: { team: team.id } }"
                >Submissions</AppButton
              >
              <AppButton
                size="sm"
                variant="ghost"
                :aria-label="`Edit ${team.name}`"
                :disabled="contest.overview.readOnly"
                @click="editing = team"
                >Edit</AppButton
              >
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <EmptyState v-else-if="search" :icon="SearchX" title="No team has that name" />
    <EmptyState v-else :icon="Users" title="No teams yet"
      >Import your class list from a spreadsheet, or paste it. Collecting programs adds their teams too.</EmptyState
    >
    <TeamDialog
      v-if="editing"
      :team="editing === 'new' ? undefined : editing"
      @close="editing = undefined"
      @merge="merge"
    />
    <MergeDialog v-if="merging" :team="merging" @close="merging = undefined" />
    <RosterDialog v-if="importing" :given="importing.path" @close="importing = undefined" />
  </DropZone>
</template>
