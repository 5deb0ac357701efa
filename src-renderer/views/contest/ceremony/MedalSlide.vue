<script setup lang="ts">
import type { RuleName } from '../../../../src-shared/standings/rules/index.ts';
import type { Row } from '../../../../src-shared/standings/table.ts';
import ConfettiFall from './ConfettiFall.vue';
import MedalShield from './MedalShield.vue';
import { scoreText } from './words.ts';

const { row } = defineProps<{ row: Row; rule: RuleName }>();
const rank = row.rank ?? 0;
const metal = ['Gold', 'Silver', 'Bronze'][rank - 1];
</script>

<template>
  <div class="slide" :style="{ '--metal': `var(--${metal.toLowerCase()})` }">
    <MedalShield :rank />
    <p class="metal">{{ metal }} medal</p>
    <h2>
      <bdi>{{ row.team }}</bdi>
    </h2>
    <p class="muted">{{ [row.organisation, scoreText(row, rule)].filter(Boolean).join(' · ') }}</p>
    <ConfettiFall v-if="rank === 1" />
  </div>
</template>

<style scoped>
.slide {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 1.5vh;
  align-items: center;
  justify-content: center;
  min-height: 0;
  font-size: 3.6vh;
  text-align: center;
  background: radial-gradient(closest-side, color-mix(in srgb, var(--metal) 24%, transparent), transparent);
}
.medal {
  margin-bottom: 3vh;
  font-size: 14vh;
  animation: arrive 0.8s cubic-bezier(0.2, 1.4, 0.4, 1);
}
.metal {
  color: var(--text-2);
  font-size: 0.8em;
  font-weight: 620;
  letter-spacing: 0.18em;
  text-transform: uppercase;
}
h2 {
  max-height: 3.45em;
  overflow: clip;
  font-size: 9vh;
  font-weight: 740;
  line-height: 1.15;
  letter-spacing: -0.03em;
  overflow-wrap: anywhere;
  animation: appear 0.7s 0.3s backwards;
}
@keyframes arrive {
  from {
    opacity: 0;
    scale: 0.3;
  }
}
</style>
