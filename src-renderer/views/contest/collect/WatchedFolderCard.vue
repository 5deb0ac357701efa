<script setup lang="ts">
import { EyeOff, ListChecks } from '@lucide/vue';
import { computed } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import { useAction } from '../../../composables/async.ts';
import { useContest, useLive } from '../../../stores/contest.ts';

defineEmits<{ review: [path: string, watch: boolean] }>();
const { file } = useContest();
const watched = useLive(['folder'], () => api.contestTeams.watchedFolder({ file }));
const stop = useAction(async () => {
  await api.contestTeams.watchFolder({ file, collection: null });
  await watched.reload();
});
// What the host has left out needs no warning.
const skipped = computed(() => watched.data?.skipped.filter(({ leftOut }) => !leftOut) ?? []);
const mostListed = 8;
</script>

<template>
  <AppCard v-if="watched.data" title="Watching a folder" :subtitle="watched.data.path">
    <template #actions>
      <AppButton
        :icon="ListChecks"
        @click="$emit('review', watched.data.path, !watched.data.error || watched.data.isHeld === true)"
        >Review</AppButton
      >
      <AppButton :icon="EyeOff" :busy="stop.busy" @click="stop.run()">Stop watching</AppButton>
    </template>
    <p>
      {{ counted(watched.data.added, 'program') }} taken since the watch began. A new or changed file is taken once it
      has settled.
    </p>
    <AppNotice v-if="watched.data.error" tone="warn" title="Nothing is taken just now.">{{
      watched.data.error
    }}</AppNotice>
    <AppNotice
      v-if="skipped.length > 0"
      tone="warn"
      :title="`${counted(skipped.length, 'file is', 'files are')} not taken.`"
    >
      <div v-for="{ path, reason } in skipped.slice(0, mostListed)" :key="path">
        <span class="mono">{{ path }}</span>: {{ reason }}
      </div>
    </AppNotice>
  </AppCard>
</template>
