<script setup lang="ts">
import { Download, Trash2 } from '@lucide/vue';
import { computed, reactive, ref } from 'vue';
import { maxNoteLength } from '../../../src-shared/contract/compare.ts';
import { counted } from '../../../src-shared/format.ts';
import { historyFigures } from '../../../src-shared/history/table.ts';
import type { History, Version } from '../../../src-shared/history/types.ts';
import { api, desktop } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import CheckboxInput from '../../components/CheckboxInput.vue';
import IconButton from '../../components/IconButton.vue';
import TextInput from '../../components/TextInput.vue';
import { useAction } from '../../composables/async.ts';
import { confirm } from '../../composables/confirm.ts';
import { toast } from '../../composables/toast.ts';
import { formatMoment } from '../../moments.ts';

const props = defineProps<{ history: History }>();
const emit = defineEmits<{ noted: []; removed: [id: number] }>();
const picked = defineModel<number[]>('picked', { required: true });

const pageSize = 100;
const shown = ref(pageSize);
const figures = computed(() => historyFigures(props.history));
/** What is being typed, which a reload must not take away. */
const notes = reactive(new Map<number, string>());

/** A third tick takes the place of the first. */
function pick(id: number, on: boolean): void {
  picked.value = on ? [...picked.value, id].slice(-2) : picked.value.filter((each) => each !== id);
}

function saveNote(version: number, note: string): void {
  api.compare.history.note({ version, note }).then(
    () => emit('noted'),
    (error: Error) => toast.error(error.message),
  );
}

const saving = useAction(async (_, { id }: Version) => {
  const [folder] = await desktop.openDialog({ title: `Choose an empty folder for version ${id}`, kind: 'folder' });
  if (!folder) return;
  const files = await api.compare.history.saveSource({ version: id, folder });
  toast.success(`Saved ${files.length === 1 ? files[0] : counted(files.length, 'file')} in ${folder}.`);
});

const removing = useAction(async (_, { id }: Version) => {
  const text = 'Its results and its copy of the source go for good, and the others are scored without it.';
  if (!(await confirm({ title: `Delete version ${id}?`, text, action: 'Delete', danger: true }))) return;
  await api.compare.history.remove({ version: id });
  emit('removed', id);
});
</script>

<template>
  <div class="scrolls">
    <table class="table" aria-label="Versions">
      <thead>
        <tr>
          <th><span class="sr-only">To compare</span></th>
          <th class="num">Rank</th>
          <th>Version</th>
          <th v-for="title in figures.titles" :key="title" class="num figure">{{ title.slice(1) }}</th>
          <th>Note</th>
          <th><span class="sr-only">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(version, place) in history.versions.slice(0, shown)" :key="version.id">
          <td>
            <CheckboxInput
              :label="`Compare version ${version.id}`"
              hide-label
              :model-value="picked.includes(version.id)"
              @update:model-value="pick(version.id, $event)"
            />
          </td>
          <td class="num">{{ version.rank ?? '–' }}</td>
          <th scope="row" class="truncate" :title="`${version.label}\n${version.program}`">
            {{ version.label }}
            <div class="muted small">
              {{ [version.id, formatMoment(version.savedAt), version.commit?.slice(0, 8)].filter(Boolean).join(' · ') }}
            </div>
          </th>
          <td v-for="(cell, at) in figures.rows[place]" :key="at" class="num figure">{{ cell }}</td>
          <td class="note">
            <TextInput
              :aria-label="`Note on version ${version.id}`"
              :maxlength="maxNoteLength"
              :model-value="notes.get(version.id) ?? version.note"
              @update:model-value="notes.set(version.id, $event)"
              @change="saveNote(version.id, $event.target.value)"
            />
          </td>
          <td>
            <div class="row nowrap">
              <IconButton
                :icon="Download"
                :label="`Save the source of version ${version.id}`"
                @click="saving.run(version)"
              />
              <IconButton :icon="Trash2" :label="`Delete version ${version.id}`" @click="removing.run(version)" />
            </div>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <div v-if="history.versions.length > shown" class="more">
    <AppButton @click="shown += pageSize">Show more of the {{ counted(history.versions.length, 'version') }}</AppButton>
  </div>
</template>

<style scoped>
.figure {
  white-space: nowrap;
}
th.figure::first-letter {
  text-transform: uppercase;
}
.note input {
  width: 100%;
  min-width: 80px;
}
.more {
  padding: 12px 16px;
}
</style>
