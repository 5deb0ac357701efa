<script setup lang="ts">
import { FlaskConical, Send } from '@lucide/vue';
import { computed, onUnmounted, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { Lobby } from '../../../src-shared/contract/site-types.ts';
import { phaseAt } from '../../../src-shared/standings/clock.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import AsyncView from '../../components/AsyncView.vue';
import FormField from '../../components/FormField.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SelectInput from '../../components/SelectInput.vue';
import TextInput from '../../components/TextInput.vue';
import { useAction } from '../../composables/async.ts';
import { toast } from '../../composables/toast.ts';
import { client } from './client.ts';
import CompilersCard from './CompilersCard.vue';
import { chosenProblem, draftOf, pickedFiles, programOf, useSheet } from './draft.ts';
import { useHostNow } from './live.ts';
import ProgramInput from './ProgramInput.vue';
import { sendOnce } from './send.ts';

const { lobby, id } = defineProps<{ lobby: Lobby; id?: string }>();
const router = useRouter();
const now = useHostNow();
const problem = chosenProblem(lobby, id).id;
const draft = draftOf(problem);
const sheet = useSheet(() => problem);

const sample = computed({
  get: () => draft.sample ?? sheet.data?.samples[0]?.name ?? '',
  set: (name) => (draft.sample = name),
});
const tests = computed(() => [
  ...(sheet.data?.samples ?? []).map(({ name }) => ({ value: name, label: name })),
  { value: '', label: 'A test of my own' },
]);
const closed = computed(() => {
  const phase = phaseAt(lobby.clock, now.value);
  return phase === 'paused'
    ? 'The contest is paused.'
    : phase === 'ended' || lobby.replaysOpen
      ? 'The contest is over.'
      : '';
});

let left = false;
onUnmounted(() => (left = true));
const retrying = ref(false);
const send = useAction(
  async (signal, kind: 'submission' | 'trial') => {
    retrying.value = false;
    const program = await programOf(problem);
    const test = sample.value ? { sample: sample.value } : { text: draft.ownTest };
    const upload = (token: string, signal: AbortSignal): Promise<{ id: number }> =>
      kind === 'trial'
        ? client.tryOut({ ...program, token, test }, { signal })
        : client.submit({ ...program, token }, { signal });
    // An upload goes on when the reader goes elsewhere, and a refusal must still reach them.
    const taken = await sendOnce(upload, signal, () => (retrying.value = true)).catch((error: Error) => {
      if (left) toast.error(`Your program was not taken. ${error.message}`);
      throw error;
    });
    if (!left) await router.push(`/results/${kind === 'trial' ? 'trial/' : ''}${taken.id}`);
  },
  { inline: true },
);
// A refusal is about the program as it was.
watch([() => pickedFiles.get(problem), draft], ([files]) => (files || draft.way === 'paste') && (send.error = null));
</script>

<template>
  <div class="page">
    <h1>Submit a program</h1>
    <div class="beside">
      <AppCard>
        <FormField label="Problem">
          <SelectInput
            :model-value="problem"
            :options="lobby.problems.map(({ id, title }) => ({ value: id, label: title }))"
            @update:model-value="router.replace(`/submit/${encodeURIComponent($event)}`)"
          />
        </FormField>
        <AsyncView v-slot="{ data }" :state="sheet"><ProgramInput :problem :kits="data.kits" /></AsyncView>
        <AppNotice v-if="send.error" tone="bad">{{ send.error }}</AppNotice>
        <AppNotice v-if="closed" :title="closed">It takes no submissions now.</AppNotice>
        <ProgressBar
          v-if="send.busy"
          :label="retrying ? 'The host cannot be reached. Trying again…' : 'Sending…'"
          @cancel="send.cancel()"
        />
        <AppButton
          variant="primary"
          class="submit"
          :icon="Send"
          :disabled="send.busy || closed !== ''"
          @click="send.run('submission')"
          >Submit</AppButton
        >
      </AppCard>
      <aside class="stack">
        <AppCard v-if="lobby.trials" title="Trial run" subtitle="It costs nothing, and you see all that happens">
          <FormField label="Test"><SelectInput v-model="sample" :options="tests" /></FormField>
          <FormField v-if="sample === '' && sheet.data" label="Your test" hint="Written like the samples.">
            <TextInput
              v-model="draft.ownTest"
              class="mono"
              :rows="5"
              wrap="off"
              spellcheck="false"
              autocapitalize="off"
            />
          </FormField>
          <AppButton :icon="FlaskConical" :disabled="send.busy" @click="send.run('trial')">Try it</AppButton>
        </AppCard>
        <CompilersCard />
      </aside>
    </div>
  </div>
</template>

<style src="./beside.css" />
<style scoped>
.submit {
  height: 42px;
}
</style>
