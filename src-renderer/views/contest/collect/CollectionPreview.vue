<script setup lang="ts">
import { Download, FolderSearch, RefreshCw } from '@lucide/vue';
import { computed, ref, shallowRef } from 'vue';
import type { CollectedFolder, Collection, CollectionProgress } from '../../../../src-shared/contract/contest-teams.ts';
import { counted } from '../../../../src-shared/format.ts';
import { phaseAt } from '../../../../src-shared/standings/clock.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import EmptyState from '../../../components/EmptyState.vue';
import FormField from '../../../components/FormField.vue';
import LoadingState from '../../../components/LoadingState.vue';
import MomentInput from '../../../components/MomentInput.vue';
import PageHeader from '../../../components/PageHeader.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import SwitchInput from '../../../components/SwitchInput.vue';
import { useAction } from '../../../composables/async.ts';
import { toast } from '../../../composables/toast.ts';
import { contestLink, fileName } from '../../../links.ts';
import { router } from '../../../router.ts';
import { useContest, useLive } from '../../../stores/contest.ts';
import EncodingSelect from '../EncodingSelect.vue';
import CollectionGrid from './CollectionGrid.vue';
import { type Draft, forgetting, noChoices, withFile, withFolders } from './draft.ts';
import FolderDialog from './FolderDialog.vue';
import ItemDialog from './ItemDialog.vue';
import { type Item, unplacedItems } from './items.ts';
import UnplacedCard from './UnplacedCard.vue';

const draft = defineModel<Draft>({ required: true });
const emit = defineEmits<{ close: [] }>();
const contest = useContest();
const { file } = contest;
const { path } = draft.value;

const collection = computed((): Collection => {
  // Plain data, as a port takes no proxies.
  const { encoding, ...rest } = JSON.parse(JSON.stringify({ ...draft.value, watch: undefined })) as Draft;
  return { ...rest, encoding: encoding || undefined, newTeams: false };
});
const preview = useLive(['setup', 'audit'], (signal) =>
  api.contestTeams.previewCollection({ file, ...collection.value }, { signal }),
);
const unplaced = computed(() => (preview.data ? unplacedItems(preview.data) : []));
const fresh = computed(() => preview.data?.programs.filter(({ known }) => !known).length ?? 0);
const twice = computed(() => preview.data?.programs.filter(({ alsoWith }) => alsoWith !== undefined) ?? []);
const hasChoices = computed(() =>
  [draft.value.folders, draft.value.files, draft.value.forget, draft.value.encoding].some(({ length }) => length),
);
const outOfTime = computed(
  () => preview.data && ['before', 'ended'].includes(phaseAt(contest.overview.settings.clock, preview.data.at)),
);

const [folder, item] = [ref<CollectedFolder>(), ref<Item>()];

function change(changes: Partial<Draft>): void {
  draft.value = { ...draft.value, ...changes };
  folder.value = item.value = undefined;
}

/** A program that stays with its folder's team follows that folder, if it turns out to be someone else's. */
function assign(from: string, team: string, problem: string): void {
  const { programs = [], folders = [] } = preview.data ?? {};
  const { folder: own } = item.value ?? unplaced.value.find((other) => other.path === from) ?? {};
  const follows = folders.some((other) => other.folder === own && other.team === team);
  const displaced = programs.filter(
    (other) => other.byHand && (other.path === item.value?.path || (other.team === team && other.problem === problem)),
  );
  const cleared = displaced.reduce((sofar, other) => forgetting(sofar, other.path), draft.value);
  change(withFile(cleared, { path: from, team: follows ? undefined : team, problem }));
}

const progress = shallowRef<CollectionProgress>();
const collect = useAction(async (signal) => {
  const { watch: keepsWatching } = draft.value;
  progress.value = { done: 0, total: 0 };
  for await (const now of await api.contestTeams.collecting({ file, ...collection.value }, { signal }))
    progress.value = now;
  signal.throwIfAborted();
  const programs = progress.value.collected?.programs ?? [];
  // What arrives later is handed in when it arrives, by the choices that the contest now has.
  if (keepsWatching || (await api.contestTeams.watchedFolder({ file }))?.path === path)
    await api.contestTeams.watchFolder({ file, collection: keepsWatching ? { path, newTeams: false } : null });
  toast.success(`Collected ${counted(programs.filter(({ known }) => !known).length, 'program')}.`);
  emit('close');
  if (!keepsWatching) await router.push(contestLink(file));
});
</script>

<template>
  <PageHeader :title="`Collect from ${fileName(path)}`" :subtitle="path">
    <template #actions>
      <AppButton @click="collect.busy ? collect.cancel() : emit('close')">{{
        collect.busy ? 'Stop' : 'Cancel'
      }}</AppButton>
      <AppButton :icon="RefreshCw" :disabled="collect.busy" @click="preview.reload()">Look again</AppButton>
      <AppButton
        variant="primary"
        :icon="Download"
        :busy="collect.busy"
        :disabled="preview.loading || preview.error !== null || (fresh === 0 && !draft.watch && !hasChoices)"
        @click="collect.run()"
      >
        {{ fresh === 0 && hasChoices ? 'Keep the choices' : `Collect ${counted(fresh, 'program')}`
        }}{{ draft.watch ? ' and watch' : '' }}
      </AppButton>
    </template>
  </PageHeader>
  <ProgressBar v-if="collect.busy" label="Collecting…" :done="progress?.done" :total="progress?.total" />
  <!-- The last preview stays beside an error, so that the choice that caused it can be taken back. -->
  <AppNotice v-if="preview.error" tone="bad">
    {{ preview.error }}
    <template #actions>
      <AppButton v-if="hasChoices" size="sm" @click="change({ ...noChoices(), encoding: '' })"
        >Drop my choices</AppButton
      >
    </template>
  </AppNotice>
  <template v-if="preview.data">
    <AppCard>
      <div class="columns" style="align-items: center">
        <FormField
          label="Count them as handed in at"
          :error="outOfTime ? 'That is outside the contest, so they would not count.' : null"
        >
          <MomentInput
            :model-value="draft.at ?? preview.data.at"
            style="max-width: 240px"
            @update:model-value="change({ at: $event })"
          />
        </FormField>
        <FormField
          v-if="draft.encoding || preview.data.keptEncoding || preview.data.guessedEncoding"
          label="If letters look wrong, read the names as"
        >
          <!-- The choices name folders and files as they were read. -->
          <EncodingSelect
            :model-value="draft.encoding || (preview.data.keptEncoding ?? '')"
            @update:model-value="change({ ...noChoices(), encoding: $event })"
            :guess="preview.data.guessedEncoding"
            of-zip-names
          />
        </FormField>
        <SwitchInput
          v-if="!/\.zip$/i.test(path)"
          :model-value="draft.watch"
          @update:model-value="change({ watch: $event })"
          label="Keep watching this folder"
          hint="New and changed files are taken as they arrive."
        />
      </div>
    </AppCard>
    <AppNotice v-if="twice.length > 0" tone="warn" title="Some were collected for another team, which keeps them.">
      Undo that collection in the Log first, or merge the teams.
      <div v-for="{ path: from, alsoWith } in twice.slice(0, 8)" :key="from">
        <span class="mono">{{ from }}</span>: {{ alsoWith }}
      </div>
    </AppNotice>
    <div
      v-if="preview.data.folders.length + preview.data.skipped.length + preview.data.programs.length > 0"
      class="sides"
    >
      <CollectionGrid :preview="preview.data" :unplaced @folder="folder = $event" @item="item = $event" />
      <UnplacedCard
        :preview="preview.data"
        :unplaced
        @folder="folder = $event"
        @item="item = $event"
        @match="change(withFolders(draft, $event))"
        @assign="assign"
        @forget="change(forgetting(draft, $event))"
      />
    </div>
    <EmptyState v-else :icon="FolderSearch" title="There are no programs here"
      >It should hold a folder for each team.</EmptyState
    >
    <FolderDialog
      v-if="folder"
      :folder
      :preview="preview.data"
      @choose="change(withFolders(draft, [{ folder: folder.folder, team: $event }]))"
      @close="folder = undefined"
    />
    <ItemDialog
      v-if="item"
      :item
      :preview="preview.data"
      @assign="assign"
      @leave-out="change(withFile(draft, { path: $event, team: null }))"
      @forget="change(forgetting(draft, item.path))"
      @close="item = undefined"
    />
  </template>
  <LoadingState v-else-if="preview.loading" label="Looking through the files…" />
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: minmax(0, 1fr) minmax(260px, 30%);
  gap: 16px;
  align-items: start;
}
</style>
