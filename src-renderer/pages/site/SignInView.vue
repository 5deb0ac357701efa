<script setup lang="ts">
import { until } from '@vueuse/core';
import { ref } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { type Lobby, siteLimits } from '../../../src-shared/contract/site-types.ts';
import AppButton from '../../components/AppButton.vue';
import AppLogo from '../../components/AppLogo.vue';
import FormField from '../../components/FormField.vue';
import TextInput from '../../components/TextInput.vue';
import { useAction } from '../../composables/async.ts';
import { client } from './client.ts';
import { live, reconnect } from './live.ts';

/** `code` comes from the QR code on a slip. It is only filled in: no link signs anyone in unasked. */
const props = defineProps<{ lobby: Lobby | null; code?: string }>();
const route = useRoute();
const router = useRouter();
const typed = ref(props.code ?? '');
const name = ref('');
const registers = ref(false);
const issued = ref('');

async function enter(): Promise<void> {
  const before = live.team;
  reconnect();
  await until(() => live.team !== null && live.team !== before).toBe(true, { timeout: 5000 });
  // Replacing the address also takes a slip's code out of the history.
  if (route.path.startsWith('/join')) await router.replace('/problems');
}

const send = useAction(
  async () => {
    if (registers.value && !issued.value) return (issued.value = (await client.register({ name: name.value })).code);
    if (!issued.value) await client.signIn({ code: typed.value });
    await enter();
  },
  { inline: true },
);

function switchForm(): void {
  registers.value = !registers.value;
  send.error = null;
}
</script>

<template>
  <div class="gate">
    <form class="panel stack" @submit.prevent="send.run()">
      <AppLogo :size="56" />
      <h1>{{ issued ? `Welcome, ${name.trim()}` : (lobby?.name ?? 'Sign in') }}</h1>
      <template v-if="issued">
        <p class="muted">This is your team’s code. Write it down: it signs you in on any other device.</p>
        <output class="code issued" aria-label="Your code">{{ issued }}</output>
      </template>
      <FormField
        v-else-if="registers"
        label="Team name"
        hint="Everyone sees it on the leaderboard."
        :error="send.error"
      >
        <TextInput v-model="name" required :maxlength="siteLimits.nameLength" autocomplete="off" />
      </FormField>
      <FormField v-else label="Your code" hint="It is on your slip." :error="send.error">
        <TextInput
          v-model="typed"
          class="code"
          required
          autofocus
          maxlength="40"
          placeholder="XXXX-XXXX-XXXX"
          autocomplete="off"
          autocapitalize="characters"
          spellcheck="false"
        />
      </FormField>
      <AppButton type="submit" variant="primary" :busy="send.busy">{{
        issued ? 'Continue' : registers ? 'Register' : 'Sign in'
      }}</AppButton>
      <AppButton v-if="(lobby?.registration || registers) && !issued" variant="ghost" @click="switchForm">{{
        registers ? 'I have a code' : 'No code? Register a team'
      }}</AppButton>
    </form>
  </div>
</template>

<style scoped>
.gate {
  display: grid;
  place-items: center;
  min-height: 100%;
  padding: 16px 16px 8vh;
  background: radial-gradient(70% 55% at 50% 0, var(--accent-soft), transparent);
}
form {
  --control-height: 44px;
  gap: 14px;
  width: min(390px, 100%);
  padding: 32px 28px 24px;
  box-shadow: var(--shadow-2);
}
img {
  align-self: center;
}
h1 {
  margin-bottom: 6px;
  font-size: 24px;
  text-align: center;
  overflow-wrap: anywhere;
}
form .code {
  font: 600 20px var(--font-mono);
  letter-spacing: 0.06em;
  text-align: center;
  text-transform: uppercase;
}
.issued {
  padding: 12px;
  color: var(--accent-text);
  background: var(--accent-soft);
  border-radius: var(--radius);
  user-select: all;
}
</style>
