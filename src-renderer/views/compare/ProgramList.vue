<script setup lang="ts">
import { Copy, FolderOpen, Plus, SlidersHorizontal, Sparkles, X } from '@lucide/vue';
import { computed, reactive } from 'vue';
import { desktop, pathsOf } from '../../api.ts';
import AppMenu from '../../components/AppMenu.vue';
import DropZone from '../../components/DropZone.vue';
import FormField from '../../components/FormField.vue';
import IconButton from '../../components/IconButton.vue';
import type { MenuItem } from '../../components/option.ts';
import TextInput from '../../components/TextInput.vue';
import { seriesToken } from '../../composables/theme.ts';
import { fileName } from '../../links.ts';
import { useCompare } from '../../stores/compare.ts';
import { addPrograms, type ProgramField } from './form.ts';

const compare = useCompare();
const { form } = compare;
const opened = reactive(new Set<ProgramField>());

async function browse(kind: 'files' | 'folder'): Promise<void> {
  addPrograms(form, await desktop.openDialog({ title: 'Add programs to compare', kind }));
}

const sources = computed<MenuItem[]>(() => [
  { label: 'A folder of sources…', icon: FolderOpen, run: () => browse('folder') },
  ...(compare.offer?.solvers ?? []).map((solver, index) => ({
    label: solver,
    icon: Sparkles,
    divided: index === 0,

    run: () => addPrograms(form, [solver]),
  })),
]);

function duplicate(field: ProgramField): void {
  addPrograms(form, [field.program]);
  opened.add(form.programs[form.programs.length - 1]);
}
</script>

<template>
  <div class="stack">
    <ol v-if="form.programs.length > 0" class="programs" aria-label="Programs">
      <li v-for="(field, index) in form.programs" :key="index" class="stack program">
        <div class="row nowrap head">
          <span class="dot" :style="{ background: `var(${seriesToken(index)})` }" />
          <span class="grow truncate" :title="field.program">
            {{ field.name || fileName(field.program) }}
            <span class="muted">{{ field.env }} {{ field.flags }} {{ field.args }}</span>
          </span>
          <IconButton
            size="sm"
            :icon="SlidersHorizontal"
            label="Name, arguments and flags"
            :pressed="opened.has(field)"
            @click="opened.delete(field) || opened.add(field)"
          />
          <IconButton size="sm" :icon="Copy" label="Add again, with other settings" @click="duplicate(field)" />
          <IconButton size="sm" :icon="X" label="Remove" @click="form.programs.splice(index, 1)" />
        </div>
        <div v-if="opened.has(field)" class="stack settings">
          <FormField label="Name"><TextInput v-model="field.name" :placeholder="fileName(field.program)" /></FormField>
          <FormField label="Arguments"><TextInput v-model="field.args" placeholder="--depth 3" /></FormField>
          <FormField label="Compiler flags"><TextInput v-model="field.flags" placeholder="-DCHUNK=64" /></FormField>
          <FormField label="Environment"><TextInput v-model="field.env" placeholder="HEAT=37" /></FormField>
          <FormField label="Note, for the history">
            <TextInput :model-value="field.note ?? ''" @update:model-value="field.note = $event" />
          </FormField>
        </div>
      </li>
    </ol>
    <DropZone
      label="Drop programs here, or browse"
      hint="The old one first, then the new"
      @drop="addPrograms(form, pathsOf($event))"
      @browse="browse('files')"
    />
    <div class="row"><AppMenu :icon="Plus" label="Add another kind" :items="sources" /></div>
  </div>
</template>

<style scoped>
.programs {
  margin: 0;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.program {
  gap: 0;
}
.program + .program {
  border-top: 1px solid var(--border);
}
.head {
  gap: 2px;
  padding: 4px 4px 4px 10px;
}
.dot {
  flex: none;
  width: 9px;
  height: 9px;
  margin-right: 6px;
  border-radius: 50%;
}
.settings {
  gap: 8px;
  padding: 2px 10px 12px;
}
</style>
