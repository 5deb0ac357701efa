<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed } from 'vue';
import type { HostChange } from '../../../src-shared/contract/contest-changes.ts';
import { rankChangeLines } from '../../../src-shared/standings/differences.ts';
import { api } from '../../api.ts';
import AppNotice from '../../components/AppNotice.vue';
import { useContest, useLive } from '../../stores/contest.ts';

/** Shows in a dialog what its form would do. */
const { change } = defineProps<{ change: HostChange }>();
const { file } = useContest();
// As text, so that an equal change is not rehearsed again.
const asked = refDebounced(
  computed(() => JSON.stringify(change)),
  150,
);
const preview = useLive(['setup'], (signal) =>
  api.contestChanges.preview({ file, change: JSON.parse(asked.value) as HostChange }, { signal }),
);
</script>

<template>
  <AppNotice v-if="preview.error" tone="warn">{{ preview.error }}</AppNotice>
  <p v-else-if="!preview.data" class="muted">Working out the standings…</p>
  <template v-else>
    <AppNotice v-for="danger in preview.data.dangers" :key="danger" tone="bad">{{ danger }}</AppNotice>
    <AppNotice v-if="preview.data.warnings.length > 0" tone="warn">{{ preview.data.warnings.join(' ') }}</AppNotice>
    <AppNotice v-if="preview.data.ranks.length > 0" title="The standings change:">{{
      ['', ...rankChangeLines(preview.data.ranks, 5)].join('\n')
    }}</AppNotice>
    <p v-else class="muted">No rank or score changes.</p>
  </template>
</template>
