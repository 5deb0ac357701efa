<script setup lang="ts">
import { Upload } from '@lucide/vue';
import { ref } from 'vue';

/** A box that takes dropped files and asks for a dialog when clicked. With `overlay` it wraps its slot unseen until a drag. */
defineProps<{ label: string; hint?: string; overlay?: boolean }>();
const emit = defineEmits<{ drop: [files: File[]]; browse: [] }>();

/** Entering a child comes before leaving its parent, so the crossings are counted. */
const depth = ref(0);

function cross(event: DragEvent, step: number): void {
  if (event.dataTransfer?.types.includes('Files')) depth.value = Math.max(0, depth.value + step);
}

function drop(event: DragEvent): void {
  depth.value = 0;
  const files = [...(event.dataTransfer?.files ?? [])];
  if (event.defaultPrevented || files.length === 0) return;
  event.preventDefault();
  emit('drop', files);
}
</script>

<template>
  <div class="zone" @dragenter="cross($event, 1)" @dragleave="cross($event, -1)" @dragover.prevent @drop="drop">
    <slot v-if="overlay" />
    <button
      v-if="!overlay || depth > 0"
      type="button"
      class="target"
      :class="{ overlay, over: depth > 0 }"
      @click="emit('browse')"
    >
      <Upload :size="20" />
      <strong>{{ label }}</strong>
      <span v-if="hint" class="muted small">{{ hint }}</span>
    </button>
  </div>
</template>

<style scoped>
.zone {
  position: relative;
}
.target {
  display: flex;
  flex-direction: column;
  gap: 3px;
  align-items: center;
  justify-content: center;
  width: 100%;
  height: 100%;
  padding: 22px 16px;
  text-align: center;
  overflow-wrap: anywhere;
  border: 1.5px dashed var(--border-strong);
  border-radius: var(--radius-large);
}
.target svg {
  margin-bottom: 4px;
  color: var(--accent-text);
}
.target:hover,
.target.over {
  background: var(--accent-soft);
  border-color: var(--accent-text);
}
.overlay {
  position: absolute;
  inset: 10px;
  z-index: 10;
  width: auto;
  height: auto;
  opacity: 0.95;
  pointer-events: none;
}
</style>
