<script setup lang="ts">
import {
  ChevronFirst,
  ChevronLast,
  GitFork,
  Pause,
  Play,
  Rewind,
  StepBack,
  StepForward,
  TriangleAlert,
} from '@lucide/vue';
import { computed } from 'vue';
import { formatNumber } from '../../src-shared/format.ts';
import AppButton from '../components/AppButton.vue';
import IconButton from '../components/IconButton.vue';
import SelectInput from '../components/SelectInput.vue';
import type { Playback } from './playback.ts';
import StepInput from './StepInput.vue';
import type { Mark } from './timeline.ts';

const { playback } = defineProps<{ playback: Playback; last: number; marks: Mark[] }>();
const { position, direction, speed, speeds, seek, toggle } = playback;
const speedOptions = computed(() => speeds.value.map(({ label }, value) => ({ label, value })));
</script>

<template>
  <div class="row transport">
    <div class="buttons">
      <IconButton :icon="ChevronFirst" class="roomy" label="Go to the start" shortcut="Home" @click="seek(0)" />
      <IconButton :icon="Rewind" label="Play backwards" shortcut="B" :pressed="direction < 0" @click="toggle(-1)" />
      <IconButton :icon="StepBack" label="Step back" shortcut="←" @click="seek(position - 1)" />
      <IconButton
        :icon="direction ? Pause : Play"
        :label="direction ? 'Pause' : 'Play'"
        shortcut="Space"
        variant="primary"
        @click="playback.playOrPause()"
      />
      <IconButton :icon="StepForward" label="Step forward" shortcut="→" @click="seek(position + 1)" />
      <IconButton :icon="ChevronLast" class="roomy" label="Go to the end" shortcut="End" @click="seek(last)" />
    </div>
    <SelectInput v-model="speed" :options="speedOptions" aria-label="Speed" />
    <label class="row nowrap muted num"
      ><StepInput :playback :last /><span class="roomy">of {{ formatNumber(last) }}</span></label
    >
    <AppButton
      v-for="mark in marks"
      :key="mark.label"
      size="sm"
      :variant="mark.tone === 'bad' ? 'danger' : 'secondary'"
      :icon="mark.tone === 'bad' ? TriangleAlert : GitFork"
      @click="seek(mark.position)"
      >{{ mark.label }}</AppButton
    >
    <div class="row tools"><slot /></div>
  </div>
</template>

<style scoped>
.buttons {
  display: flex;
  gap: 2px;
}
.tools {
  gap: 4px;
  margin-left: auto;
}
@container player (width < 680px) {
  .transport {
    gap: 6px;
  }
  .transport :deep(.roomy) {
    display: none;
  }
}
</style>
