<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { CollectedFolder, CollectionPreview } from '../../../../src-shared/contract/contest-teams.ts';
import { counted, formatNumber } from '../../../../src-shared/format.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import PageStepper from '../../../components/PageStepper.vue';
import type { Draft } from './draft.ts';
import type { Item } from './items.ts';

const { preview, unplaced } = defineProps<{ preview: CollectionPreview; unplaced: Item[] }>();
defineEmits<{
  folder: [folder: CollectedFolder];
  item: [item: Item];
  match: [choices: Draft['folders']];
  assign: [path: string, team: string, problem: string];
  forget: [name: string];
}>();

type Entry = { name: string; folder?: CollectedFolder; item?: Item };

const waiting = computed(() => preview.folders.filter(({ match }) => match === 'ambiguous'));
const open = computed((): Entry[] => [
  ...waiting.value.map((folder) => ({ name: folder.folder, folder })),
  ...unplaced.filter(({ leftOut }) => !leftOut).map((item) => ({ name: item.path, item })),
]);
const entries = computed((): Entry[] => [
  ...open.value,
  ...preview.folders.filter(({ match }) => match === 'left out').map(({ folder }) => ({ name: folder })),
  ...unplaced.filter(({ leftOut }) => leftOut).map(({ path }) => ({ name: path })),
]);
/** Those that are nearly a team are left for the host to look at. */
const strangers = computed(() =>
  waiting.value.flatMap(({ folder, newName, near }) => (newName && near.length === 0 ? { folder, team: newName } : [])),
);
const filled = computed(() => new Set(preview.programs.map(({ team, problem }) => `${team}\n${problem}`)));

const limit = 50;
const offset = ref(0);
watch(entries, ({ length }) => (offset.value = offset.value < length ? offset.value : 0));
</script>

<template>
  <AppCard :title="open.length > 0 ? `${formatNumber(open.length)} to place` : 'All is placed'" flush>
    <template #actions>
      <AppButton v-if="strangers.length > 1" size="sm" @click="$emit('match', strangers)">
        Make {{ counted(strangers.length, 'new team') }}
      </AppButton>
      <PageStepper v-model="offset" :total="entries.length" :limit />
    </template>
    <ul v-if="entries.length > 0" aria-label="Not placed">
      <li
        v-for="({ name, folder, item }, index) in entries.slice(offset, offset + limit)"
        :key="`${index} ${name}`"
        class="stack tight"
      >
        <span class="mono">{{ name }}{{ folder || (item && item.files.length > 1) ? '/' : '' }}</span>
        <template v-if="folder">
          <span class="muted small">
            This folder fits {{ folder.candidates.length > 1 ? 'several teams' : 'no team' }}.
            {{ preview.guessedEncoding && !folder.newName ? 'Its name may be misread.' : '' }}
          </span>
          <div class="row">
            <AppButton
              v-for="team in [...folder.candidates.slice(0, 5), ...folder.near]"
              :key="team"
              size="sm"
              @click="$emit('match', [{ folder: name, team }])"
              >It is {{ team }}</AppButton
            >
            <AppButton
              v-if="folder.newName"
              size="sm"
              @click="$emit('match', [{ folder: name, team: folder.newName }])"
            >
              New team
            </AppButton>
            <AppButton
              size="sm"
              variant="ghost"
              :aria-label="`Choose the team of ${name}`"
              @click="$emit('folder', folder)"
            >
              Choose…
            </AppButton>
          </div>
        </template>
        <template v-else-if="item">
          <span class="muted small"
            >{{ item.files.length > 1 ? `${item.files.length} files. ` : '' }}{{ item.reason }}</span
          >
          <div v-if="!item.isRefused" class="row">
            <AppButton
              v-if="item.team && item.problem && !filled.has(`${item.team}\n${item.problem}`)"
              size="sm"
              @click="$emit('assign', name, item.team, item.problem)"
              >Take for {{ item.problem }}</AppButton
            >
            <AppButton size="sm" variant="ghost" :aria-label="`Assign ${name}`" @click="$emit('item', item)"
              >Assign…</AppButton
            >
          </div>
        </template>
        <div v-else class="row spread">
          <span class="muted small">You left it out.</span>
          <AppButton size="sm" variant="ghost" :aria-label="`Bring back ${name}`" @click="$emit('forget', name)"
            >Bring back</AppButton
          >
        </div>
      </li>
    </ul>
  </AppCard>
</template>

<style scoped>
ul {
  margin: 0;
  padding: 0;
}
li {
  padding: 10px 16px;
  overflow-wrap: anywhere;
}
li + li {
  border-top: 1px solid var(--border);
}
</style>
