<script setup lang="ts">
import { Megaphone } from '@lucide/vue';
import { computed } from 'vue';
import type { JuryMessage } from '../../../../src-shared/contract/site-host.ts';
import { siteLimits } from '../../../../src-shared/contract/site-types.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AsyncView from '../../../components/AsyncView.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction } from '../../../composables/async.ts';
import { useKept } from '../../../composables/place.ts';
import MessageCard from '../../../site/MessageCard.vue';
import { problemTitle, useContest, useLive } from '../../../stores/contest.ts';
import ProblemSelect from '../ProblemSelect.vue';
import AnswerForm from './AnswerForm.vue';

const contest = useContest();
const { file } = contest;
const text = useKept('announcement', '');
const problem = useKept('announcement about', '');

const messages = useLive(['site'], (signal) => api.siteHost.messages({ file }, { signal }));
/** Those that wait come first, the longest wait at the top, so that a new one never moves the form being typed in. */
const ordered = computed(() => {
  const all = messages.data ?? [];
  return [...all.filter(({ answer }) => answer === null).reverse(), ...all.filter(({ answer }) => answer !== null)];
});
const about = ({ teamName, problem }: JuryMessage): string =>
  [teamName, problem && problemTitle(contest, problem)].filter(Boolean).join(' · ');

const announce = useAction(async () => {
  await api.siteHost.announce({ file, text: text.value, problem: problem.value || undefined });
  text.value = '';
});
</script>

<template>
  <AppCard title="Announce" subtitle="Every team sees it at once. Their questions show below.">
    <form class="stack" @submit.prevent="announce.run()">
      <TextInput v-model="text" aria-label="Announcement" :rows="2" :maxlength="siteLimits.messageLength" />
      <div class="row spread">
        <ProblemSelect v-model="problem" aria-label="About" none="In general" />
        <AppButton type="submit" :icon="Megaphone" :busy="announce.busy" :disabled="!text.trim()">Announce</AppButton>
      </div>
    </form>
  </AppCard>
  <AsyncView :state="messages">
    <MessageCard v-for="message in ordered" :key="message.id" :message :about="about(message)">
      <AnswerForm v-if="message.question !== null" :message />
    </MessageCard>
  </AsyncView>
</template>
