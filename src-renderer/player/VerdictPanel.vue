<script setup lang="ts">
import { computed } from 'vue';
import { formatBytes, formatMs, formatPoints } from '../../src-shared/format.ts';
import { findGame } from '../../src-shared/games/index.ts';
import type { ReplayHeader } from '../../src-shared/replay/replay.ts';
import { isUnchecked, scores, uncheckedWords } from '../../src-shared/run.ts';
import { escapeControls } from '../../src-shared/text.ts';
import VerdictBadge from '../components/VerdictBadge.vue';
import { formatCost } from './cost.ts';

/** `beside` is the run that stands next to it. Without `secret`, the judge's message is held back, as it may tell. */
const { header, beside } = defineProps<{ header: ReplayHeader; beside?: ReplayHeader; secret: boolean }>();

const facts = computed(() => {
  const { cost, points, cpuMs, teamCpuMs, memoryKb, isolated } = header.result;
  const unit = findGame(header.problem.game ?? '')?.costUnit;
  // Points in a contest's field and a problem's own are different things, so they never stand side by side.
  const hasPoints = scores(header.result) && (!beside || beside.contest === header.contest);
  return [
    cost !== null &&
      (unit ? formatCost(cost, unit) : (cost !== points || !hasPoints) && cost !== 0 && `score ${formatPoints(cost)}`),
    hasPoints && `${formatPoints(points)} points`,
    teamCpuMs === undefined ? `${formatMs(cpuMs)} CPU` : `${formatMs(teamCpuMs)} CPU in all`,
    teamCpuMs !== undefined && `${formatMs(cpuMs)} for the slowest agent`,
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
      <strong v-if="beside" class="truncate name" :title="header.program">{{ escapeControls(header.program) }}</strong>
    </div>
    <p class="muted small num">{{ facts.join(' · ') }}</p>
    <p v-if="message && !secret" class="muted small">The judge’s message is hidden with the secret.</p>
    <p v-else-if="message" class="message" tabindex="0">{{ message }}</p>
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
