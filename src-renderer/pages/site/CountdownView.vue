<script setup lang="ts">
import { computed } from 'vue';
import type { Lobby } from '../../../src-shared/contract/site-types.ts';
import { formatContestTime } from '../../../src-shared/standings/clock.ts';
import CompilersCard from './CompilersCard.vue';
import { live, useHostNow } from './live.ts';

const { lobby } = defineProps<{ lobby: Lobby }>();
const now = useHostNow();
const left = computed(() => {
  const start = lobby.clock?.start ?? null;
  return start === null ? null : formatContestTime(Math.max(0, Math.ceil((start - now.value) / 1000) * 1000));
});
</script>

<template>
  <div class="page narrow">
    <div class="stack wait">
      <p class="muted">
        Welcome, <bdi>{{ live.team?.name }}</bdi>
      </p>
      <h1 v-if="left" class="num left" role="timer">{{ left }}</h1>
      <h1 v-else>Waiting for the start</h1>
      <p class="muted">The problems appear here by themselves when the contest starts.</p>
    </div>
    <CompilersCard />
  </div>
</template>

<style scoped>
.wait {
  gap: 6px;
  padding: 9vh 0 7vh;
  font-size: 16px;
  text-align: center;
  overflow-wrap: anywhere;
}
h1 {
  font-size: clamp(28px, 6vw, 44px);
}
.left {
  color: var(--accent-text);
  font-size: clamp(56px, 15vw, 116px);
  font-weight: 700;
  line-height: 1.1;
}
</style>
