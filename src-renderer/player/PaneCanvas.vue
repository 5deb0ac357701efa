<script setup lang="ts">
import { Maximize, ZoomIn, ZoomOut } from '@lucide/vue';
import { computed, ref, useTemplateRef } from 'vue';
import IconButton from '../components/IconButton.vue';
import { strokeBox } from '../viewers/paint.ts';
import type { Camera, Pane, Point, Scene, View } from '../viewers/viewer.ts';
import { useCanvas } from './canvas.ts';
import { fitted, useZoom } from './zoom.ts';

const { pane, scene } = defineProps<{ pane: Pane; scene: Scene }>();
const emit = defineEmits<{ seek: [step: number] }>();
const camera = defineModel<Camera>('camera', { default: () => fitted });

const canvas = useTemplateRef('canvas');
const pointer = ref<Point | null>(null);
const surface = useCanvas(canvas, (brush) => {
  pane.draw(brush, view.value, scene);
  if (probe.value?.box) strokeBox(brush, probe.value.box, scene.palette.ink, 1.5, 1);
});
const view = computed((): View => ({ ...surface.value, camera: camera.value }));
const probe = computed(() => (pointer.value && pane.probe?.(pointer.value, view.value, scene)) ?? null);
const zoom = useZoom(canvas, camera, surface, () => pane.zoom?.({ ...surface.value, camera: fitted }) ?? null);
const moved = computed(() => camera.value.k !== 1 || camera.value.x !== 0 || camera.value.y !== 0);

/** Beside the pointer, on the side that has room. */
const tipPlace = computed(() => {
  const { x, y } = pointer.value ?? { x: 0, y: 0 };
  const { width, height } = surface.value;
  return {
    ...(x < width / 2 ? { left: `${x + 14}px` } : { right: `${width - x + 14}px` }),
    ...(y < height / 2 ? { top: `${y + 14}px` } : { bottom: `${height - y + 14}px` }),
  };
});

function point(event: PointerEvent): void {
  pointer.value = event.buttons && event.type === 'pointermove' ? null : { x: event.offsetX, y: event.offsetY };
}

function follow(): void {
  if (probe.value?.step !== undefined) emit('seek', probe.value.step);
}

const keys: Record<string, () => void> = {
  '+': () => zoom.by(2),
  '=': () => zoom.by(2),
  '-': () => zoom.by(0.5),
  '0': () => (camera.value = fitted),
  w: () => zoom.pan(0, 60),
  a: () => zoom.pan(60, 0),
  s: () => zoom.pan(0, -60),
  d: () => zoom.pan(-60, 0),
};

/** Returns whether the key is one of a picture's. */
function press(key: string): boolean {
  if (!pane.zoom || !Object.hasOwn(keys, key)) return false;
  keys[key]();
  return true;
}
defineExpose({ press });
</script>

<template>
  <div class="pane" @keydown.exact="press($event.key) && $event.preventDefault()">
    <canvas
      ref="canvas"
      role="img"
      :aria-label="pane.label"
      :class="{ moved }"
      @pointermove="point"
      @pointerdown="point"
      @pointerleave="$event.pointerType === 'mouse' && (pointer = null)"
      @dblclick="follow"
    />
    <div v-if="pane.zoom" class="zoom floating" :class="{ moved }">
      <IconButton :icon="ZoomIn" label="Zoom in" shortcut="+" size="sm" @click="zoom.by(2)" />
      <IconButton :icon="ZoomOut" label="Zoom out" shortcut="−" size="sm" @click="zoom.by(0.5)" />
      <IconButton :icon="Maximize" label="Fit" shortcut="0" size="sm" @click="camera = fitted" />
    </div>
    <div v-if="probe" class="tooltip tip" role="tooltip" :style="tipPlace">
      <div v-for="(line, index) in probe.lines" :key="index">{{ line }}</div>
    </div>
  </div>
</template>

<style scoped>
.pane {
  position: relative;
  flex: 1;
  min-width: 0;
  min-height: 0;
}
canvas {
  position: absolute;
  width: 100%;
  height: 100%;
  touch-action: pan-y;
}
canvas.moved {
  cursor: grab;
  touch-action: none;
}
.zoom {
  position: absolute;
  top: 2px;
  right: 6px;
  z-index: 1;
  display: flex;
  padding: 2px;
  box-shadow: var(--shadow-1);
  opacity: 0;
  animation: none;
}
.pane:hover .zoom,
.zoom:is(.moved, :focus-within) {
  opacity: 1;
}
.tip {
  position: absolute;
  width: max-content;
  pointer-events: none;
}
.tip > :first-child {
  font-weight: 600;
}
</style>
