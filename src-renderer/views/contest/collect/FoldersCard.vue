<script setup lang="ts">
import { computed, ref } from 'vue';
import type { CollectionPreview } from '../../../../src-shared/contract/contest-teams.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import PageStepper from '../../../components/PageStepper.vue';
import TeamNameInput from '../TeamNameInput.vue';

type Folder = CollectionPreview['folders'][number];

const { preview } = defineProps<{ preview: CollectionPreview }>();
const emit = defineEmits<{ choose: [folder: string, team: string | null] }>();

const looks = {
  ambiguous: { tone: 'bad', words: 'Which team?' },
  new: { tone: 'warn', words: 'New team' },
  similar: { tone: 'info', words: 'Similar name' },
  chosen: { tone: 'accent', words: 'Your choice' },
  'left out': { tone: 'neutral', words: 'Left out' },
  exact: { tone: 'good', words: 'Same name' },
} as const;
const urgency = ({ match }: Folder): number => Object.keys(looks).indexOf(match);

const limit = 100;
const offset = ref(0);
const folders = computed(() =>
  preview.folders.toSorted((a, b) => urgency(a) - urgency(b)).slice(offset.value, offset.value + limit),
);
const programs = computed(() => Map.groupBy(preview.programs, ({ team }): string | null => team));
const changing = ref<{ folder: string; team: string }>();

function choose(team: string | null): void {
  if (changing.value) emit('choose', changing.value.folder, team);
  changing.value = undefined;
}
</script>

<template>
  <AppCard title="Folders and their teams" flush>
    <template #actions><PageStepper v-model="offset" :total="preview.folders.length" :limit /></template>
    <table class="table" aria-label="Folders">
      <thead>
        <tr>
          <th>Folder</th>
          <th>Team</th>
          <th>Match</th>
          <th>Programs</th>
          <th><span class="sr-only">Change</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ folder, team, match, candidates } in folders" :key="folder">
          <td class="mono truncate">{{ folder }}</td>
          <td v-if="match === 'ambiguous'">
            <span class="row"
              ><AppButton v-for="name in candidates" :key="name" size="sm" @click="emit('choose', folder, name)">{{
                name
              }}</AppButton></span
            >
          </td>
          <th v-else scope="row" class="truncate">{{ team }}</th>
          <td>
            <AppBadge :tone="looks[match].tone">{{ looks[match].words }}</AppBadge>
          </td>
          <td>
            <span class="row">
              <AppBadge
                v-for="{ path, problem, known } in programs.get(team)"
                :key="path"
                :tone="known ? 'neutral' : 'accent'"
                :title="path"
                >{{ problem }}{{ known ? ' (already here)' : '' }}</AppBadge
              >
            </span>
          </td>
          <td class="num">
            <AppButton
              size="sm"
              variant="ghost"
              :aria-label="`Change the team of ${folder}`"
              @click="changing = { folder, team: team ?? '' }"
              >Change</AppButton
            >
          </td>
        </tr>
      </tbody>
    </table>
    <AppDialog
      v-if="changing"
      open
      :title="`Whose is ${changing.folder}?`"
      @update:open="changing = undefined"
      @submit="choose(changing.team)"
    >
      <FormField label="Team" hint="Pick a team, or type a new name."
        ><TeamNameInput v-model="changing.team" required
      /></FormField>
      <template #footer>
        <AppButton variant="ghost" @click="choose(null)">Leave this folder out</AppButton>
        <div class="grow" />
        <DialogActions label="Choose" />
      </template>
    </AppDialog>
  </AppCard>
</template>
