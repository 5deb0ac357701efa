<script setup lang="ts">
import { computed, ref } from 'vue';
import { api } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import { useAction } from '../../composables/async.ts';
import IsolationNotice from '../../shell/IsolationNotice.vue';
import { useContest } from '../../stores/contest.ts';
import { useContests } from '../../stores/contests.ts';
import HeldWatchNotice from './collect/HeldWatchNotice.vue';
import JudgingNotice from './judging/JudgingNotice.vue';
import StrandedNotice from './ladder/StrandedNotice.vue';
import QuestionsNotice from './site/QuestionsNotice.vue';

const contest = useContest();
const contests = useContests();
const { file } = contest;
const resume = useAction(() => api.contestJudging.resume({ file }));
const reopen = useAction(() => contests.open(file).catch(() => contests.close(file)));
const fileNotice = computed(() => contest.overview.fileNotice);
const dismissed = ref('');
</script>

<template>
  <div class="stack notices">
    <IsolationNotice />
    <QuestionsNotice />
    <AppNotice v-if="contest.error" tone="bad" title="This screen is no longer kept up to date.">
      {{ contest.error }}
      <template #actions
        ><AppButton size="sm" :busy="reopen.busy" @click="reopen.run()">Open again</AppButton></template
      >
    </AppNotice>
    <AppNotice v-else-if="fileNotice?.lost" tone="bad" title="Nothing can be stored.">
      {{ fileNotice.text }}
      <template #actions
        ><AppButton size="sm" :busy="reopen.busy" @click="reopen.run()">Open again</AppButton></template
      >
    </AppNotice>
    <AppNotice v-else-if="fileNotice && fileNotice.text !== dismissed" tone="warn">
      {{ fileNotice.text }}
      <template #actions><AppButton size="sm" @click="dismissed = fileNotice.text">Dismiss</AppButton></template>
    </AppNotice>
    <AppNotice v-if="contest.overview.readOnly" title="This file is read-only."
      >You can look at everything. To judge or change anything, open a copy.</AppNotice
    >
    <AppNotice v-else-if="contest.queue.state === 'untrusted'" tone="warn" title="This contest was made elsewhere.">
      None of its programs run on this computer until you allow it. Results and replays are safe to look at.
      <template #actions
        ><AppButton size="sm" :busy="resume.busy" @click="resume.run()">Allow its programs to run</AppButton></template
      >
    </AppNotice>
    <JudgingNotice />
    <StrandedNotice />
    <HeldWatchNotice />
  </div>
</template>

<style scoped>
.notices {
  gap: 8px;
  padding: 12px 24px 0;
}
.notices:empty {
  display: none;
}
</style>
