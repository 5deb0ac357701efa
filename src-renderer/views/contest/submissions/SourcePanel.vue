<script setup lang="ts">
import { Binary, ClipboardCopy } from '@lucide/vue';
import { computed, defineAsyncComponent, ref } from 'vue';
import { formatBytes } from '../../../../src-shared/format.ts';
import { api, desktop } from '../../../api.ts';
import AppCard from '../../../components/AppCard.vue';
import AsyncView from '../../../components/AsyncView.vue';
import EmptyState from '../../../components/EmptyState.vue';
import IconButton from '../../../components/IconButton.vue';
import SelectInput from '../../../components/SelectInput.vue';
import SwitchInput from '../../../components/SwitchInput.vue';
import { useAsync } from '../../../composables/async.ts';
import { useContest } from '../../../stores/contest.ts';

const SourceView = defineAsyncComponent(() => import('../../../source/SourceView.vue'));
const { id, previous } = defineProps<{ id: number; previous: number | null }>();
const { file } = useContest();
const showsChanges = ref(false);
const chosen = ref(0);

const files = useAsync(async () => {
  const before = showsChanges.value && previous !== null ? api.contest.source({ file, id: previous }) : undefined;
  const [now, earlier] = await Promise.all([api.contest.source({ file, id }), before]);
  if (!earlier) return now.map((source) => ({ ...source, earlier: undefined }));
  // A lone file is the same file, whatever it is called now.
  const alone = now.length === 1 && earlier.length === 1;
  const gone = alone ? [] : earlier.filter(({ path }) => !now.some((source) => source.path === path));
  return [
    ...now.map((source) => ({
      ...source,
      earlier: earlier.find(({ path }) => alone || path === source.path)?.text ?? '',
    })),
    ...gone.map(({ path, text }) => ({ path, bytes: 0, text: '', earlier: text ?? '' })),
  ];
});
const shown = computed(() => files.data?.[chosen.value] ?? files.data?.[0]);
</script>

<template>
  <AsyncView v-slot="{ data }" :state="files">
    <AppCard
      v-if="shown"
      :title="shown.path"
      :subtitle="shown.text === shown.earlier ? 'Unchanged' : formatBytes(shown.bytes)"
      flush
    >
      <template #actions>
        <SwitchInput v-if="previous !== null" v-model="showsChanges" :label="`Changes since no. ${previous}`" />
        <SelectInput
          v-if="data.length > 1"
          v-model="chosen"
          aria-label="File"
          :options="data.map(({ path }, value) => ({ value, label: path }))"
        />
        <IconButton
          v-if="shown.text"
          :icon="ClipboardCopy"
          label="Copy the source"
          @click="desktop.copyText({ text: shown.text })"
        />
      </template>
      <SourceView v-if="shown.text !== null" :path="shown.path" :text="shown.text" :earlier="shown.earlier" />
      <EmptyState v-else :icon="Binary" title="There is no text to show"
        >This file is an executable, or too large to show.</EmptyState
      >
    </AppCard>
    <EmptyState v-else :icon="Binary" title="The contest does not hold this program" />
  </AsyncView>
</template>
