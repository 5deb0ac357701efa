<script setup lang="ts">
import { computed } from 'vue';
import { formatBytes, formatMs, formatPoints } from '../../src-shared/format.ts';
import { findGame } from '../../src-shared/games/index.ts';
import type { ReplayHeader } from '../../src-shared/replay/replay.ts';
import { isUnchecked, uncheckedWords } from '../../src-shared/run.ts';
import { escapeControls } from '../../src-shared/text.ts';
import VerdictBadge from '../components/VerdictBadge.vue';
import { formatCost } from './cost.ts';

/** `named` shows whose run it is. */
const { header } = defineProps<{ header: ReplayHeader; named: boolean }>();

const facts = computed(() => {
  const { verdict, cost, points, cpuMs, memoryKb, isolated } = header.result;
  const unit = findGame(header.problem.game ?? '')?.costUnit;
  return [
    cost !== null && (unit ? formatCost(cost, unit) : `score ${formatPoints(cost)}`),
    // A sample scores nothing, and that is no mark against it.
    !(verdict === 'AC' && points === 0 && cost === null) &&
      !header.result.unchecked &&
      `${formatPoints(points)} points`,
    `${formatMs(cpuMs)} CPU`,
    formatBytes(memoryKb * 1024),
    !isolated && 'not isolated',
  ].flatMap((fact) => (fact ? fact.replaceAll(' ', '\u00a0') : []));
});
const message = computed(() => header.result.message.split(/\r?\n/).map(escapeControls).join('\n'));
</script>

<template>
  <div class="stack tight verdict">
    <div class="row nowrap">
      <strong v-if="isUnchecked(header.result)">{{ uncheckedWords }}</strong>
      <VerdictBadge v-else :verdict="header.result.verdict" long />
      <strong v-if="named" class="truncate name" :title="header.program">{{ escapeControls(header.program) }}</strong>
    </div>
    <p class="muted small num">{{ facts.join(' · ') }}</p>
    <p v-if="message" class="message" tabindex="0">{{ message }}</p>
  </div>
</template>

<style scoped>
.verdict {
  padding: 11px 14px 9px;
}
.name {
  border-bottom: 2px solid var(--run-colour);
}
.message {
  max-height: var(--message-height, 9em);
  overflow: auto;
  font-size: 12.5px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
