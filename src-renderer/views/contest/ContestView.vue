<script setup lang="ts">
import { History } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import { useRoute } from 'vue-router';
import AppButton from '../../components/AppButton.vue';
import ErrorState from '../../components/ErrorState.vue';
import LoadingState from '../../components/LoadingState.vue';
import { useAsync } from '../../composables/async.ts';
import { contestLink, fileName } from '../../links.ts';
import { router } from '../../router.ts';
import { useContests } from '../../stores/contests.ts';
import ContestFrame from './ContestFrame.vue';
import BackupsCard from './settings/BackupsCard.vue';

const route = useRoute();
const contests = useContests();
const file = computed((last?: string) => (route.params.file as string | undefined) ?? last ?? '');
const contest = computed(() => contests.all.get(file.value));
const showsBackups = ref(false);

const opening = useAsync(async (signal) => {
  const path = file.value;
  // Even one that is open already, since its file may have been replaced.
  const opened = await contests.open(path);
  if (opened.file !== path && !signal.aborted) await router.replace(contestLink(opened.file));
});
// One that has lost its file is closed under this screen, which then says why it cannot be opened.
watch(contest, (now) => now || route.params.file === undefined || opening.loading || opening.reload());
</script>

<template>
  <ContestFrame v-if="contest && !opening.error" :key="contest.file" :contest />
  <div v-else-if="opening.error" class="page narrow">
    <ErrorState :title="`${fileName(file)} could not be opened`" :message="opening.error" @retry="opening.reload()">
      <AppButton :icon="History" @click="showsBackups = true">Look for backups</AppButton>
    </ErrorState>
    <BackupsCard v-if="showsBackups" :file @restored="opening.reload()" />
  </div>
  <LoadingState v-else :label="`Opening ${fileName(file)}…`" />
</template>
