<script setup lang="ts">
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import { contestLink, fileName } from '../../../links.ts';
import { useContest, useLive } from '../../../stores/contest.ts';

const { file } = useContest();
const watched = useLive(['folder'], () => api.contestTeams.watchedFolder({ file }));
</script>

<template>
  <AppNotice
    v-if="watched.data?.isHeld && $route.path !== contestLink(file, 'collect')"
    tone="warn"
    :title="`Nothing is taken from ${fileName(watched.data.path)} just now.`"
  >
    {{ watched.data.error }}
    <template #actions><AppButton size="sm" :to="contestLink(file, 'collect')">Go to Collect</AppButton></template>
  </AppNotice>
</template>
