<script setup lang="ts">
import { History, Pin, Plus, Trash2 } from '@lucide/vue';
import type { Build } from '../../../src-shared/contract/compare.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import { api } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AsyncView from '../../components/AsyncView.vue';
import EmptyState from '../../components/EmptyState.vue';
import IconButton from '../../components/IconButton.vue';
import TextInput from '../../components/TextInput.vue';
import { useAction, useAsync } from '../../composables/async.ts';
import { confirm } from '../../composables/confirm.ts';
import { toast } from '../../composables/toast.ts';
import { fileName } from '../../links.ts';
import { formatMoment } from '../../moments.ts';
import { useCompare } from '../../stores/compare.ts';
import { addPrograms } from './form.ts';

const open = defineModel<boolean>('open', { required: true });
const compare = useCompare();
const { form } = compare;
const builds = useAsync(async () => (open.value ? api.compare.builds.list() : undefined));

// One edit may follow another at once: leaving a name's field for the pin does both.
let edits = Promise.resolve();
const editing = useAction((_, edit: () => Promise<unknown>) => edit().finally(builds.reload), { inline: true });
const edit = (work: () => Promise<unknown>): Promise<void> => (edits = edits.then(() => editing.run(work)));

const change = ({ id }: Build, changes: { name?: string; pinned?: boolean }): Promise<void> =>
  edit(() => api.compare.builds.change({ build: String(id), ...changes }));

async function remove({ id }: Build): Promise<void> {
  const question = { title: `Delete build ${id}?`, text: 'Its copy goes for good.', action: 'Delete', danger: true };
  if (await confirm(question)) await edit(() => api.compare.builds.remove({ build: String(id) }));
}

function add({ id }: Build): void {
  addPrograms(form, [`build:${id}`]);
  toast.success(`Added build ${id} to the programs.`);
}
</script>

<template>
  <AppDialog
    v-model:open="open"
    title="Earlier builds"
    description="Watching a program keeps its latest builds. One that is named or pinned is kept for good."
    :error="editing.error"
    wide
  >
    <AsyncView :state="builds">
      <template #default="{ data }">
        <EmptyState v-if="!data?.length" :icon="History" title="No builds yet">
          Turn on “Watch for new builds”, and each build of your program is kept here.
        </EmptyState>
        <table v-else class="table">
          <thead>
            <tr>
              <th>Build</th>
              <th>Name</th>
              <th>Saved</th>
              <th><span class="sr-only">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="build in data" :key="build.id">
              <th scope="row" class="truncate" :title="build.path">
                {{ fileName(build.path) }} #{{ build.id }}
                <div class="muted small">{{ build.problem }} · {{ formatBytes(build.bytes) }}</div>
              </th>
              <td>
                <TextInput
                  :aria-label="`Name of build ${build.id}`"
                  :model-value="build.name ?? ''"
                  @update:model-value="build.name = $event"
                  @change="change(build, { name: $event.target.value })"
                />
              </td>
              <td class="muted">{{ formatMoment(build.savedAt) }}</td>
              <td>
                <div class="row nowrap">
                  <IconButton
                    :icon="Pin"
                    label="Pin"
                    :pressed="build.pinned"
                    @click="change(build, { pinned: !build.pinned })"
                  />
                  <IconButton :icon="Trash2" label="Delete" @click="remove(build)" />
                  <AppButton
                    size="sm"
                    :icon="Plus"
                    :disabled="build.problem !== compare.offer?.id"
                    :title="`For ${build.problem}`"
                    @click="add(build)"
                    >Compare</AppButton
                  >
                </div>
              </td>
            </tr>
          </tbody>
        </table>
      </template>
    </AsyncView>
  </AppDialog>
</template>
