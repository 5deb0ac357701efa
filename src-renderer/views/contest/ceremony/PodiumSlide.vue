<script setup lang="ts">
import type { RuleName } from '../../../../src-shared/standings/rules/index.ts';
import type { Row } from '../../../../src-shared/standings/table.ts';
import ConfettiFall from './ConfettiFall.vue';
import MedalShield from './MedalShield.vue';
import { scoreText } from './words.ts';

const { rows } = defineProps<{ rows: Row[]; rule: RuleName }>();
const mostNamed = 4;
const steps = [2, 1, 3]
  .map((rank) => ({ rank, teams: rows.filter((row) => row.rank === rank) }))
  .filter(({ teams }) => teams.length > 0);
</script>

<template>
  <div class="podium" role="list" aria-label="Podium">
    <div v-for="{ rank, teams } in steps" :key="rank" class="step" role="listitem" :style="{ '--rank': rank }">
      <h2 v-for="{ id, team } in teams.slice(0, mostNamed)" :key="id" :class="{ truncate: teams.length > 1 }">
        <bdi>{{ team }}</bdi>
      </h2>
      <p v-if="teams.length > mostNamed">and {{ teams.length - mostNamed }} more</p>
      <p class="muted">{{ scoreText(teams[0], rule) }}</p>
      <div class="panel block"><MedalShield :rank /></div>
    </div>
    <ConfettiFall />
  </div>
</template>

<style scoped>
.podium {
  display: flex;
  flex: 1;
  gap: 1.2vw;
  align-items: flex-end;
  justify-content: center;
  min-height: 0;
  font-size: 2.8vh;
  text-align: center;
}
.step {
  width: 26%;
  animation: appear 0.6s calc((3 - var(--rank)) * 0.35s) backwards;
}
h2 {
  max-height: 3.6em;
  overflow: clip;
  font-size: calc(6vh - var(--rank) * 0.6vh);
  font-weight: 720;
  line-height: 1.2;
  letter-spacing: -0.025em;
  overflow-wrap: anywhere;
}
.block {
  display: grid;
  justify-content: center;
  height: calc(54vh - var(--rank) * 10vh);
  margin-top: 2vh;
  padding-top: 4vh;
  font-size: 7vh;
  background: linear-gradient(var(--accent-soft), var(--surface));
}
</style>
