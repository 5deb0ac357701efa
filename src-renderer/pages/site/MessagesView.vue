<script setup lang="ts">
import { MessagesSquare, Send } from '@lucide/vue';
import { computed, watchEffect } from 'vue';
import { type Lobby, siteLimits } from '../../../src-shared/contract/site-types.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import EmptyState from '../../components/EmptyState.vue';
import FormField from '../../components/FormField.vue';
import SelectInput from '../../components/SelectInput.vue';
import TextInput from '../../components/TextInput.vue';
import { useAction } from '../../composables/async.ts';
import MessageCard from '../../site/MessageCard.vue';
import { client } from './client.ts';
import { question } from './draft.ts';
import { live, titleOf } from './live.ts';
import { markRead } from './news.ts';

const { lobby } = defineProps<{ lobby: Lobby }>();
const subjects = computed(() => [
  { value: '', label: 'In general' },
  ...lobby.problems.map(({ id, title }) => ({ value: id, label: title })),
]);
const ask = useAction(
  async (signal) => {
    await client.ask({ problem: question.value.problem || null, text: question.value.text }, { signal });
    question.value.text = '';
  },
  { inline: true },
);
watchEffect(markRead);
</script>

<template>
  <div class="page narrow">
    <h1>Messages</h1>
    <AppCard>
      <form class="stack" @submit.prevent="ask.run()">
        <FormField label="Ask the jury" hint="The jury may show it to everyone, without your name." :error="ask.error">
          <TextInput v-model="question.text" :rows="2" required :maxlength="siteLimits.messageLength" />
        </FormField>
        <div class="row spread">
          <SelectInput v-model="question.problem" aria-label="About" :options="subjects" />
          <AppButton type="submit" variant="primary" :icon="Send" :busy="ask.busy" :disabled="!question.text.trim()"
            >Ask</AppButton
          >
        </div>
      </form>
    </AppCard>
    <MessageCard v-for="message in live.messages" :key="message.id" :message :about="titleOf(message.problem)" />
    <EmptyState v-if="live.messages.length === 0" :icon="MessagesSquare" title="No messages yet"
      >Answers and announcements show here at once.</EmptyState
    >
  </div>
</template>
