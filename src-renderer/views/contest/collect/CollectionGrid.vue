<script setup lang="ts">
import { Check, CircleHelp, Folder, Plus, Undo2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { CollectedFolder, CollectionPreview } from '../../../../src-shared/contract/contest-teams.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppCard from '../../../components/AppCard.vue';
import PageStepper from '../../../components/PageStepper.vue';
import { useContest } from '../../../stores/contest.ts';
import { type Item, shortPath } from './items.ts';

const { preview, unplaced } = defineProps<{ preview: CollectionPreview; unplaced: Item[] }>();
defineEmits<{ folder: [folder: CollectedFolder]; item: [item: Item] }>();
const contest = useContest();
const problems = computed(() => contest.overview.problems.filter(({ limits }) => limits !== null));

const looks = {
  fresh: { tone: 'accent', icon: Plus, words: 'new' },
  back: { tone: 'accent', icon: Undo2, words: 'back to an earlier version' },
  known: { tone: 'neutral', icon: Check, words: 'already here' },
  doubt: { tone: 'warn', icon: CircleHelp, words: 'not yet placed' },
} as const;

const limit = 100;
const offset = ref(0);
const rows = computed(() => {
  const folders = Map.groupBy(preview.folders, ({ team }) => team);
  const programs = Map.groupBy(preview.programs, ({ team }) => team);
  const doubts = Map.groupBy(
    unplaced.filter(({ leftOut }) => !leftOut),
    ({ team }) => team,
  );
  const made = new Set(preview.newTeams.map(({ name }) => name));
  const listed = contest.overview.teams.filter(({ solver }) => !solver).map(({ name }) => name);
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const cell = (team: string, problem: string): { item: Item; look: keyof typeof looks }[] => {
    const program = programs.get(team)?.find((other) => other.problem === problem);
    if (program) return [{ item: program, look: program.known ? 'known' : program.back ? 'back' : 'fresh' }];
    const near = doubts.get(team)?.filter((item) => item.problem === problem) ?? [];
    return near.slice(0, 3).map((item) => ({ item, look: 'doubt' }));
  };
  return [...new Set([...listed, ...made])].sort(compare).map((team) => ({
    team,
    isNew: made.has(team),
    folders: folders.get(team) ?? [],
    cell: (problem: string) => cell(team, problem),
  }));
});
</script>

<template>
  <AppCard title="Teams and their programs" flush>
    <template #actions>
      <AppBadge :tone="looks.fresh.tone" :icon="looks.fresh.icon">New</AppBadge>
      <AppBadge :icon="looks.known.icon">Already here</AppBadge>
      <PageStepper v-model="offset" :total="rows.length" :limit />
    </template>
    <div v-if="rows.length > 0" class="scrolls">
      <table class="table" aria-label="Teams and their programs">
        <thead>
          <tr>
            <th>Team</th>
            <th>Folder</th>
            <th v-for="{ id, title } in problems" :key="id" :title>{{ id }}</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ team, isNew, folders, cell } in rows.slice(offset, offset + limit)" :key="team">
            <th scope="row" class="truncate" :title="team">
              <bdi>{{ team }}</bdi> <AppBadge v-if="isNew" tone="warn">New team</AppBadge>
            </th>
            <td>
              <button
                v-for="folder in folders"
                :key="folder.folder"
                class="chip"
                :aria-label="`Change the team of ${folder.folder}`"
                :title="folder.folder"
                @click="$emit('folder', folder)"
              >
                <AppBadge :icon="Folder" :tone="folder.match === 'exact' ? 'neutral' : 'info'">
                  <span class="truncate">{{ folder.folder }}</span>
                </AppBadge>
              </button>
              <span v-if="folders.length === 0" class="muted small">none</span>
            </td>
            <td v-for="{ id } in problems" :key="id">
              <button
                v-for="{ item, look } in cell(id)"
                :key="item.path"
                class="chip"
                :aria-label="`${item.path}: ${looks[look].words}`"
                :title="`${item.path}: ${looks[look].words}`"
                @click="$emit('item', item)"
              >
                <AppBadge :tone="looks[look].tone" :icon="looks[look].icon">
                  <span class="truncate">{{ shortPath(item) }}</span>
                  <template v-if="item.files.length > 1">· {{ item.files.length }} files</template>
                </AppBadge>
              </button>
              <span v-if="cell(id).length === 0" class="muted">–</span>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-else class="muted" style="padding: 16px">
      There are no teams yet. Make them from the folders, or import a list under Teams.
    </p>
  </AppCard>
</template>

<style scoped>
.chip {
  display: block;
  margin-block: 2px;
  padding: 2px 0;
  background: none;
  border: 0;
  cursor: pointer;
}
.chip:hover .truncate {
  text-decoration: underline;
}
.chip .truncate {
  max-width: 130px;
}
</style>
