<script setup lang="ts">
import { Pencil } from '@lucide/vue';
import { type Message, siteLimits } from '../../../../src-shared/contract/site-types.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction } from '../../../composables/async.ts';
import { useKept } from '../../../composables/place.ts';
import { useContest } from '../../../stores/contest.ts';

const { message } = defineProps<{ message: Message }>();
const { file } = useContest();
const text = useKept(`answer ${message.id}`, message.answer ?? '');
const editing = useKept(`editing ${message.id}`, false);
const stockAnswers = ['Yes.', 'No.', 'No comment.', 'The statement says.'];

const send = useAction(async (_, toAll: boolean) => {
  await api.siteHost.answer({ file, id: message.id, text: text.value, toAll });
  editing.value = false;
});
</script>

<template>
  <template v-if="message.answer === null || editing">
    <TextInput v-model="text" aria-label="Answer" :rows="2" :maxlength="siteLimits.messageLength" />
    <div class="row">
      <template v-if="!text.trim()">
        <AppButton v-for="stock in stockAnswers" :key="stock" size="sm" variant="ghost" @click="text = stock">{{
          stock
        }}</AppButton>
      </template>
      <AppButton v-else-if="message.toAll" size="sm" variant="primary" :disabled="send.busy" @click="send.run(true)"
        >Correct it for all</AppButton
      >
      <template v-else>
        <AppButton size="sm" variant="primary" :disabled="send.busy" @click="send.run(false)"
          >Answer the team</AppButton
        >
        <AppButton size="sm" :disabled="send.busy" @click="send.run(true)">Answer to all</AppButton>
      </template>
    </div>
  </template>
  <div v-else class="row">
    <AppButton size="sm" variant="ghost" :icon="Pencil" @click="[text, editing] = [message.answer ?? '', true]"
      >Change the answer</AppButton
    >
  </div>
</template>
