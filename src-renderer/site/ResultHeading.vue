<script setup lang="ts">
import { FlaskConical, LoaderCircle } from '@lucide/vue';
import { computed } from 'vue';
import { uncheckedWords, type Verdict, verdictNames } from '../../src-shared/run.ts';
import { verdictLook } from '../components/verdict-look.ts';

/** A verdict, large. Until there is one, `waiting` says where things stand. */
const { verdict, unchecked } = defineProps<{
  verdict: Verdict | null;
  unchecked?: boolean;
  waiting: string;
  figure?: string;
  unit?: string;
}>();
const look = computed(() =>
  unchecked
    ? { tone: 'info', icon: FlaskConical }
    : verdict
      ? verdictLook[verdict]
      : { tone: 'accent', icon: LoaderCircle },
);
</script>

<template>
  <div class="panel heading" :data-tone="look.tone">
    <div class="shield"><component :is="look.icon" :size="22" :stroke-width="2.5" :class="{ spin: !verdict }" /></div>
    <div class="grow">
      <h1 aria-live="polite">{{ unchecked ? uncheckedWords : verdict ? verdictNames[verdict] : waiting }}</h1>
      <p class="muted"><slot /></p>
    </div>
    <p v-if="figure" class="figure num">
      <b>{{ figure }}</b> <span class="muted small">{{ unit }}</span>
    </p>
  </div>
</template>

<style scoped>
.heading {
  display: flex;
  gap: 14px;
  align-items: center;
  padding: 16px 20px;
  overflow-wrap: anywhere;
}
.shield {
  display: grid;
  flex: none;
  place-items: center;
  width: 44px;
  height: 50px;
  padding-bottom: 3px;
  color: var(--tone);
  background: var(--tone-soft);
  border-radius: 7px 7px 50% 50% / 7px 7px 62% 62%;
}
h1 {
  color: var(--tone);
}
.figure {
  display: grid;
  flex: none;
  justify-items: end;
  line-height: 1.15;
}
b {
  font-size: 28px;
  font-weight: 680;
  letter-spacing: -0.02em;
}
</style>
