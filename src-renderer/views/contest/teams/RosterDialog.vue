<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed, ref, watch } from 'vue';
import type { RosterSource } from '../../../../src-shared/contract/contest-teams.ts';
import { counted } from '../../../../src-shared/format.ts';
import { api, desktop, pathsOf } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppDialog from '../../../components/AppDialog.vue';
import CheckboxInput from '../../../components/CheckboxInput.vue';
import DialogActions from '../../../components/DialogActions.vue';
import DropZone from '../../../components/DropZone.vue';
import FormField from '../../../components/FormField.vue';
import SelectInput from '../../../components/SelectInput.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction, useAsync } from '../../../composables/async.ts';
import { toast } from '../../../composables/toast.ts';
import { fileName } from '../../../links.ts';
import { useContest } from '../../../stores/contest.ts';
import EncodingSelect from '../EncodingSelect.vue';
import RosterTable from './RosterTable.vue';

const { given } = defineProps<{ given?: string }>();
const emit = defineEmits<{ close: [] }>();
const { file } = useContest();

const path = ref(given);
const typed = ref('');
const text = refDebounced(typed, 200);
const columns = ref<{ column: string; surname?: string }>();
const header = ref<boolean>();
const encoding = ref('');
watch([path, text], () => ([header.value, encoding.value] = [undefined, '']));
watch([path, text, header], () => (columns.value = undefined));

const roster = computed((): RosterSource | null => {
  if (!path.value && !text.value.trim()) return null;
  const source = path.value ? { path: path.value } : { text: text.value };
  return { source, ...columns.value, header: header.value, encoding: encoding.value || undefined };
});
const preview = useAsync(
  async (signal) => roster.value && api.contestTeams.previewRoster({ file, ...roster.value }, { signal }),
);
const shown = computed(() => (preview.error ? null : preview.data));
const taken = computed(() => shown.value?.rows.filter(({ action }) => action !== 'skipped').length ?? 0);
const titles = computed(() => shown.value?.columns.map((value) => ({ value, label: value })) ?? []);
const column = computed(() => columns.value?.column ?? shown.value?.nameColumn ?? '');
const surname = computed(() => (columns.value ? columns.value.surname : shown.value?.surnameColumn) ?? '');
const chooseColumns = (column: string, surname: string): unknown =>
  (columns.value = { column, surname: (surname !== column && surname) || undefined });

async function browse(): Promise<void> {
  const filters = [{ name: 'Tables', extensions: ['csv', 'tsv', 'txt', 'xlsx'] }];
  [path.value] = await desktop.openDialog({ title: 'Choose a list of teams', filters });
}

const take = useAction(
  async () => {
    if (!roster.value) return;
    const { rows } = await api.contestTeams.importRoster({ file, ...roster.value });
    toast.success(`Added ${counted(rows.filter(({ action }) => action === 'new').length, 'team')}.`);
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <AppDialog
    open
    wide
    title="Import a list of teams"
    description="It needs a column of names, or of first names and surnames. Columns for the organisation, groups and id are taken too."
    :error="take.error ?? preview.error"
    @update:open="emit('close')"
    @submit="take.run()"
  >
    <div v-if="path" class="row">
      <span class="mono truncate" :title="path">{{ fileName(path) }}</span>
      <AppButton size="sm" @click="path = undefined">Use another list</AppButton>
    </div>
    <div v-else class="columns" style="align-items: stretch">
      <DropZone
        label="Choose or drop a file"
        hint="CSV, TSV or xlsx"
        @browse="browse"
        @drop="path = pathsOf($event)[0]"
      />
      <TextInput
        v-model="typed"
        :rows="5"
        aria-label="Pasted list"
        placeholder="Or paste cells from a spreadsheet, or one name on each line"
      />
    </div>
    <template v-if="shown">
      <div class="columns">
        <FormField v-if="shown.columns.length > 1 || shown.nameColumn === null" label="Take the names from">
          <SelectInput
            :model-value="column"
            :options="[{ value: '', label: 'Choose a column', disabled: true }, ...titles]"
            @update:model-value="chooseColumns($event, surname)"
          />
        </FormField>
        <FormField v-if="shown.columns.length > 1 && column" label="Add a surname from">
          <SelectInput
            :model-value="surname"
            :options="[{ value: '', label: 'No other column' }, ...titles.filter(({ value }) => value !== column)]"
            @update:model-value="chooseColumns(column, $event)"
          />
        </FormField>
        <FormField v-if="shown.encoding" label="If letters look wrong, read the file as">
          <EncodingSelect v-model="encoding" :guess="shown.encoding" />
        </FormField>
      </div>
      <CheckboxInput
        :model-value="header ?? shown.header"
        label="The list starts with a row of titles"
        @update:model-value="header = $event"
      />
      <RosterTable :preview="shown" />
    </template>
    <template #footer>
      <DialogActions
        :label="taken > 0 ? `Import ${counted(taken, 'team')}` : 'Import'"
        :busy="take.busy"
        :disabled="taken === 0 || preview.loading || typed !== text"
      />
    </template>
  </AppDialog>
</template>
