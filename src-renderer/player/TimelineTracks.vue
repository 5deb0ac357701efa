<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import { formatMs, formatNumber } from '../../src-shared/format.ts';
import { useCanvas, usePalette } from './canvas.ts';
import { millisecondsOf, type Run } from './run.ts';
import type { Mark, Timeline } from './timeline.ts';
import { drawProgress, drawTimes, progressOf, runColour } from './tracks.ts';

/** The scrubber, laid over a chart of the runs' progress and one of the time that each step took. */
const { runs, timeline, position } = defineProps<{
  runs: Run[];
  timeline: Timeline;
  position: number;
  marks: Mark[];
}>();
defineEmits<{ seek: [position: number] }>();

const palette = usePalette();
const tracks = computed(() =>
  progressOf(runs).map((progress, index) => ({ run: runs[index], progress, colour: runColour(palette.value, index) })),
);
useCanvas(useTemplateRef('progress'), (brush, surface) => drawProgress(brush, surface, tracks.value, timeline));
useCanvas(useTemplateRef('times'), (brush, surface) => drawTimes(brush, surface, tracks.value, timeline));

const progressLabel = computed(() => tracks.value[0].progress.label);
const readings = computed(() =>
  tracks.value.map(({ run, colour, progress }) => {
    const step = timeline.stepAt(run, position);
    return {
      colour,
      progress: formatNumber(progress.at(step)),
      time: step === 0 ? '–' : millisecondsOf(run, step) > 0 ? formatMs(millisecondsOf(run, step)) : '<0.1 ms',
    };
  }),
);
const share = (place: number): string => `${(100 * place) / Math.max(1, timeline.last)}%`;
</script>

<template>
  <div class="tracks" :class="{ paired: runs.length > 1 }">
    <dl class="readings num">
      <div v-for="(label, key) in { progress: progressLabel, time: 'Time of step' }" :key>
        <dt class="muted truncate">{{ label }}</dt>
        <dd v-for="(reading, index) in readings" :key="index" :style="{ borderColor: reading.colour }">
          {{ reading[key] }}
        </dd>
      </div>
    </dl>
    <div class="charts">
      <canvas ref="progress" class="progress" role="img" :aria-label="`${progressLabel} over the run`" />
      <canvas ref="times" class="times" role="img" aria-label="Time taken for each step" />
      <div class="veil"><div :style="{ transform: `translateX(${share(position)})` }" /></div>
      <span
        v-for="mark in marks"
        :key="mark.label"
        class="mark"
        :data-tone="mark.tone"
        :style="{ left: share(mark.position) }"
      />
      <input
        type="range"
        aria-label="Timeline"
        min="0"
        :max="timeline.last"
        :value="position"
        @input="$emit('seek', ($event.target as HTMLInputElement).valueAsNumber)"
      />
    </div>
  </div>
</template>

<style scoped>
.tracks {
  display: flex;
  gap: 10px;
  height: 56px;
}
.readings {
  display: grid;
  flex: none;
  grid-template: 36px 20px / minmax(0, 1fr);
  width: 140px;
  font-size: 11.5px;
  contain: strict;
}
.paired .readings {
  width: 216px;
}
.readings > div {
  display: flex;
  gap: 8px;
  align-items: center;
  white-space: nowrap;
}
dt {
  flex: 1;
}
dd {
  font-weight: 600;
}
.paired dd {
  min-width: 50px;
  line-height: 1.3;
  text-align: right;
  border-bottom: 2px solid;
}
.charts {
  position: relative;
  flex: 1;
  min-width: 0;
}
canvas,
.veil,
input {
  position: absolute;
  width: 100%;
  height: 100%;
}
.progress {
  height: 36px;
}
.times {
  bottom: 0;
  height: 17px;
}
.veil {
  left: -1px;
  box-sizing: content-box;
  padding-right: 2px;
  overflow: clip;
}
.veil > div {
  height: 100%;
  background: color-mix(in srgb, var(--surface) 55%, transparent);
  border-left: 2px solid var(--text);
}
.mark {
  position: absolute;
  height: 100%;
  border-left: 1px dashed var(--tone);
}
.mark::before {
  position: absolute;
  top: -5px;
  left: -5px;
  width: 9px;
  height: 9px;
  background: var(--tone);
  border-radius: 2px;
  content: '';
  rotate: 45deg;
}
input {
  margin: 0;
  background: none;
  border-radius: 3px;
  cursor: ew-resize;
  appearance: none;
}
input::-webkit-slider-thumb {
  width: 1px;
  height: 56px;
  opacity: 0;
  appearance: none;
}
input::-moz-range-thumb {
  width: 1px;
  opacity: 0;
}
@container player (width < 600px) {
  .readings {
    display: none;
  }
}
</style>
