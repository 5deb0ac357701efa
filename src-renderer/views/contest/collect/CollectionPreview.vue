<script setup lang="ts">
import { Download, FolderSearch } from '@lucide/vue';
import { computed, reactive, ref, watch } from 'vue';
import type { Collection } from '../../../../src-shared/contract/contest-teams.ts';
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
import SwitchInput from '../../../components/SwitchInput.vue';
import { useAction, useAsync } from '../../../composables/async.ts';
import { toast } from '../../../composables/toast.ts';
import { contestLink, fileName } from '../../../links.ts';
import { router } from '../../../router.ts';
import { useContest } from '../../../stores/contest.ts';
import EncodingSelect from '../EncodingSelect.vue';
import FoldersCard from './FoldersCard.vue';
import SkippedCard from './SkippedCard.vue';

const { path } = defineProps<{ path: string }>();
const emit = defineEmits<{ close: [] }>();
const contest = useContest();
const { file } = contest;

const at = ref<number>();
const encoding = ref('');
const keepsWatching = ref(false);
const folders = reactive(new Map<string, string | null>());
const files = reactive(new Map<string, { team: string; problem: string }>());
// The choices name folders and files as they were read.
watch(encoding, () => [folders, files].forEach((choices) => choices.clear()), { flush: 'sync' });
const collection = computed((): Collection => ({
  path,
  at: at.value,
  encoding: encoding.value || undefined,
  folders: [...folders].map(([folder, team]) => ({ folder, team })),
  files: [...files].map(([path, target]) => ({ path, ...target })),
}));

const preview = useAsync((signal) => api.contestTeams.previewCollection({ file, ...collection.value }, { signal }));
const fresh = computed(() => preview.data?.programs.filter(({ known }) => !known).length ?? 0);
const outOfTime = computed(
  () => preview.data && ['before', 'ended'].includes(phaseAt(contest.overview.settings.clock, preview.data.at)),
);

const collect = useAction(async () => {
  const { programs } = await api.contestTeams.collect({ file, ...collection.value });
  // What arrives later is handed in when it arrives.
  if (keepsWatching.value)
    await api.contestTeams.watchFolder({ file, collection: { ...collection.value, at: undefined } });
  toast.success(`Collected ${counted(programs.filter(({ known }) => !known).length, 'program')}.`);
  if (keepsWatching.value) emit('close');
  else await router.push(contestLink(file));
});
</script>

<template>
  <PageHeader :title="`Collect from ${fileName(path)}`" :subtitle="path">
    <template #actions>
      <AppButton @click="emit('close')">Cancel</AppButton>
      <AppButton
        variant="primary"
        :icon="Download"
        :busy="collect.busy"
        :disabled="preview.loading || preview.error !== null || (fresh === 0 && !keepsWatching)"
        @click="collect.run()"
      >
        Collect {{ counted(fresh, 'program') }}{{ keepsWatching ? ' and watch' : '' }}
      </AppButton>
    </template>
  </PageHeader>
  <!-- The last preview stays beside an error, so that the choice that caused it can be taken back. -->
  <AppNotice v-if="preview.error" tone="bad">
    {{ preview.error }}
    <template #actions><AppButton size="sm" @click="preview.reload()">Try again</AppButton></template>
  </AppNotice>
  <template v-if="preview.data">
    <AppCard>
      <div class="columns" style="align-items: center">
        <FormField
          label="Count them as handed in at"
          :error="outOfTime ? 'That is outside the contest, so they would not count.' : null"
        >
          <MomentInput
            :model-value="at ?? preview.data.at"
            style="max-width: 240px"
            @update:model-value="at = $event"
          />
        </FormField>
        <FormField v-if="encoding || preview.data.guessedEncoding" label="If letters look wrong, read the names as">
          <EncodingSelect v-model="encoding" :guess="preview.data.guessedEncoding" of-zip-names />
        </FormField>
        <SwitchInput
          v-if="!/\.zip$/i.test(path)"
          v-model="keepsWatching"
          label="Keep watching this folder"
          hint="New and changed files are taken as they arrive."
        />
      </div>
    </AppCard>
    <SkippedCard
      :skipped="preview.data.skipped"
      :assigned="files"
      @assign="(path, target) => files.set(path, target)"
      @undo="files.delete($event)"
    />
    <FoldersCard
      v-if="preview.data.folders.length > 0"
      :preview="preview.data"
      @choose="(folder, team) => folders.set(folder, team)"
    />
    <EmptyState
      v-else-if="preview.data.skipped.length + files.size === 0"
      :icon="FolderSearch"
      title="There are no programs here"
      >It should hold a folder for each team.</EmptyState
    >
  </template>
  <LoadingState v-else-if="preview.loading" label="Looking through the files…" />
</template>
