<script setup lang="ts">
import { computed } from 'vue';
import { formatBytes, formatMs } from '../../src-shared/format.ts';
import { namesOf, placeOf, playersOf } from '../../src-shared/replay/players.ts';
import type { ReplayHeader } from '../../src-shared/replay/replay.ts';
import { escapeControls } from '../../src-shared/text.ts';
import AppBadge from '../components/AppBadge.vue';
import VerdictBadge from '../components/VerdictBadge.vue';
import { agentColour } from '../viewers/palette.ts';
import { usePalette } from './canvas.ts';

/** The players of a match, and unless it is to be a surprise, how each came out. */
const { header } = defineProps<{ header: ReplayHeader; told: boolean }>();

const palette = usePalette();
/** The judge's fault is told to every player in the same words. */
const isVoid = computed(() => header.result.verdict === 'JE');
const rows = computed(() => {
  const [players, names] = [playersOf(header), namesOf(header)];
  return players.map(({ result }, seat) => ({
    ...result,
    name: names[seat],
    place: placeOf(players, seat),
    colour: agentColour(palette.value, seat, players.length),
    used: `${formatMs(result.cpuMs)} CPU · ${formatBytes(result.memoryKb * 1024)}`,
    message: result.message.split(/\r?\n/).map(escapeControls).join('\n'),
  }));
});
</script>

<template>
  <div class="match" tabindex="0" role="group" aria-label="Players">
    <template v-if="isVoid">
      <div class="row"><VerdictBadge verdict="JE" /><strong>This game counts for no one.</strong></div>
      <p class="message">{{ rows[0].message }}</p>
    </template>
    <div v-for="(row, seat) in rows" :key="seat" class="seat" :style="{ borderColor: row.colour }">
      <div class="row nowrap">
        <strong class="truncate" :title="row.name">{{ row.name }}</strong>
        <span class="muted small num used" :title="row.used">{{ row.used }}</span>
        <VerdictBadge v-if="told && !isVoid && row.verdict !== 'AC'" :verdict="row.verdict" />
        <AppBadge v-if="told && row.place" :tone="row.rank === 1 ? 'good' : undefined">{{ row.place }}</AppBadge>
      </div>
      <p v-if="told && !isVoid && row.message" class="message">{{ row.message }}</p>
    </div>
    <p v-if="!header.result.isolated" class="muted small">Not isolated</p>
  </div>
</template>

<style scoped>
.match {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  max-height: calc(var(--message-height, 11em) + 4em);
  padding: 11px 14px 9px;
  overflow: auto;
  outline-offset: -2px;
}
.seat {
  padding-left: 8px;
  border-left: 4px solid;
}
.row {
  gap: 6px;
  min-height: 22px;
}
strong {
  flex: 0 1 auto;
}
.used {
  flex: 1 1 0;
  text-align: right;
  overflow: hidden;
  white-space: nowrap;
  text-overflow: ellipsis;
}
.message {
  font-size: 12.5px;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
