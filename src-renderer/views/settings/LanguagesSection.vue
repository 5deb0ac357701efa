<script setup lang="ts">
import { Pencil, Plus, RotateCcw, Trash2 } from '@lucide/vue';
import { ref, shallowRef } from 'vue';
import type { Language } from '../../../src-shared/language.ts';
import { api } from '../../api.ts';
import AppBadge from '../../components/AppBadge.vue';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AsyncView from '../../components/AsyncView.vue';
import IconButton from '../../components/IconButton.vue';
import { useAction, useAsync } from '../../composables/async.ts';
import { toast } from '../../composables/toast.ts';
import LanguageDialog from './LanguageDialog.vue';

const languages = useAsync(() => api.languages.list());
const editing = ref(false);
const edited = shallowRef<Language>();

function edit(language?: Language): void {
  edited.value = language;
  editing.value = true;
}

const save = useAction((_, language: Language) => api.languages.save(language).then(languages.reload));
const forget = useAction(async (_, language: Language, outcome: string) => {
  await api.languages.forget({ id: language.id });
  await languages.reload();
  toast.info(`${language.name} is ${outcome}.`, { label: 'Undo', run: () => save.run(language) });
});
</script>

<template>
  <AppCard title="Languages" subtitle="Their compilers are looked for on PATH." flush>
    <template #actions><AppButton size="sm" :icon="Plus" @click="edit()">Add a language</AppButton></template>
    <AsyncView :state="languages" loading-label="Looking for compilers">
      <template #default="{ data }">
        <table class="table">
          <thead>
            <tr>
              <th>Language</th>
              <th>Files</th>
              <th>On this machine</th>
              <th><span class="sr-only">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ id, name, extensions, version, compiler, missing, source, definition } in data" :key="id">
              <th scope="row" class="name">
                {{ name }} <AppBadge v-if="source !== 'built-in'" tone="accent">{{ source }}</AppBadge>
              </th>
              <td class="mono name">{{ extensions.join(' ') }}</td>
              <td class="truncate found" :title="missing ?? compiler ?? ''">
                <AppBadge v-if="missing" tone="warn">Not installed</AppBadge>
                <span v-else class="muted">{{ version ?? compiler }}</span>
              </td>
              <td class="num">
                <IconButton
                  v-if="source === 'changed'"
                  size="sm"
                  :icon="RotateCcw"
                  :label="`Restore ${name}`"
                  @click="forget.run(definition, 'restored')"
                />
                <IconButton
                  v-if="source === 'added'"
                  size="sm"
                  :icon="Trash2"
                  :label="`Remove ${name}`"
                  @click="forget.run(definition, 'removed')"
                />
                <IconButton size="sm" :icon="Pencil" :label="`Change ${name}`" @click="edit(definition)" />
              </td>
            </tr>
          </tbody>
        </table>
      </template>
    </AsyncView>
    <LanguageDialog
      v-if="editing"
      v-model:open="editing"
      :language="edited"
      :taken="languages.data?.map(({ id }) => id) ?? []"
      @saved="languages.reload()"
    />
  </AppCard>
</template>

<style scoped>
.name {
  white-space: nowrap;
}
.found {
  width: 100%;
  max-width: 0;
}
</style>
