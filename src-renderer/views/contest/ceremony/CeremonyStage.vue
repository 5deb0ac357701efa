<script setup lang="ts">
import { ChevronLeft, ChevronRight, ChevronsUp, Sun } from '@lucide/vue';
import { useEventListener } from '@vueuse/core';
import { computed } from 'vue';
import type { Ceremony } from '../../../../src-shared/contract/site-host.ts';
import { freezeTime } from '../../../../src-shared/standings/clock.ts';
import AppButton from '../../../components/AppButton.vue';
import IconButton from '../../../components/IconButton.vue';
import { useContest } from '../../../stores/contest.ts';
import GameShow from '../ladder/GameShow.vue';
import MedalSlide from './MedalSlide.vue';
import PodiumSlide from './PodiumSlide.vue';
import RevealBoard from './RevealBoard.vue';
import { useShow } from './show.ts';
import { useThaw } from '../clock.ts';
import WinnersReplay from './WinnersReplay.vue';
import { captionOf } from './words.ts';

const { ceremony } = defineProps<{ ceremony: Ceremony }>();
const contest = useContest();
const { moment, move, skipTo } = useShow(ceremony);
const { rule } = ceremony.facts;
const thaw = useThaw();

const slide = computed(() => moment.value.slide);
const caption = computed(() => captionOf(moment.value));
const teamsLeft = computed(() => moment.value.standings.rows.length - moment.value.placed.size);
const isOver = computed(() => !moment.value.next || slide.value.kind === 'podium');

// A presenter's clicker sends Page Down and Page Up.
const keys: [string[], () => void][] = [
  [[' ', 'Enter', 'ArrowRight', 'PageDown'], () => move(1)],
  [['Backspace', 'ArrowLeft', 'PageUp', 'u'], () => move(-1)],
  [['t'], () => skipTo(10)],
  [['Home'], () => move(-moment.value.index)],
];
useEventListener('keydown', (event) => {
  const control = event.target instanceof Element && event.target.closest('input, select, button');
  const isControls = control && (!control.matches('button') || [' ', 'Enter'].includes(event.key));
  const act = keys.find(([names]) => names.includes(event.key))?.[1];
  if (!act || isControls || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
});
</script>

<template>
  <MedalSlide v-if="slide.kind === 'medal'" :key="slide.row.id" :row="slide.row" :rule />
  <PodiumSlide v-else-if="slide.kind === 'podium'" :rows="slide.rows" :rule />
  <WinnersReplay v-else-if="slide.kind === 'replay'" :row="slide.row" />
  <GameShow v-else-if="slide.kind === 'game'" :game="slide.game" occasion="the best game of the top two" />
  <RevealBoard v-show="['opening', 'result', 'place'].includes(slide.kind)" :moment />
  <footer class="row nowrap">
    <p class="grow truncate" role="status">
      <template v-if="caption">
        <bdi>{{ caption.team }}</bdi> {{ caption.text }}
      </template>
      <span v-else-if="slide.kind === 'opening'" class="muted hint">
        <kbd>Space</kbd> takes a step, and <kbd>←</kbd> takes it back.
      </span>
    </p>
    <!-- A click leaves the focus where it is, so that the space bar still takes a step. -->
    <div class="row nowrap" @mousedown.prevent>
      <AppButton
        v-if="isOver && freezeTime(contest.overview.settings.clock) !== null"
        variant="primary"
        :icon="Sun"
        :busy="thaw.busy"
        @click="thaw.run()"
        >Lift the freeze</AppButton
      >
      <IconButton
        v-if="teamsLeft > 10"
        :icon="ChevronsUp"
        label="Skip to the top ten"
        shortcut="T"
        @click="skipTo(10)"
      />
      <IconButton :icon="ChevronLeft" label="Undo" shortcut="←" :disabled="moment.index === 0" @click="move(-1)" />
      <IconButton :icon="ChevronRight" label="Next" shortcut="Space" :disabled="!moment.next" @click="move(1)" />
    </div>
  </footer>
</template>

<style scoped>
footer {
  flex: none;
  height: 6vh;
}
p {
  color: var(--text-2);
  font-size: 3.8vh;
}
bdi {
  margin-right: 0.3em;
  color: var(--text);
  font-weight: 700;
}
.hint {
  font-size: 0.6em;
}
</style>
