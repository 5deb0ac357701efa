<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { ref, useTemplateRef, watchEffect } from 'vue';
import { replayMessage, viewerFrameDocument } from '../../src-shared/replay/viewer-frame.ts';
import { useTheme } from '../composables/theme.ts';
import type { Scene } from '../viewers/viewer.ts';
import type { Run } from './run.ts';

/** A package's own viewer page. It is a stranger's code: it has no origin and no network, and may only ask for a step. */
const { run, scene, url } = defineProps<{ run: Run; scene: Scene; url: string | undefined }>();
const emit = defineEmits<{ seek: [step: number] }>();

const frame = useTemplateRef('frame');
const ready = ref(false);
const { dark } = useTheme();
const post = (message: unknown): void => frame.value?.contentWindow?.postMessage(message, '*');

useEventListener('message', ({ source, data }: MessageEvent) => {
  if (!source || source !== frame.value?.contentWindow) return;
  if (data?.type === 'tiltyard:seek' && Number.isFinite(data.step)) emit('seek', data.step);
  if (data?.type !== 'tiltyard:ready' || ready.value) return;
  post(replayMessage(run, run.steps));
  ready.value = true;
});
watchEffect(
  () => ready.value && post({ type: 'tiltyard:step', step: scene.step, secret: scene.secret, dark: dark.value }),
);
</script>

<template>
  <div class="viewer">
    <iframe
      ref="frame"
      title="The problem’s own viewer"
      sandbox="allow-scripts"
      v-bind="url ? { src: url } : { srcdoc: viewerFrameDocument }"
      @load.once="post(run.header.problem.viewer)"
    />
    <p v-if="!ready" class="muted">The problem’s viewer has not started.</p>
  </div>
</template>

<style scoped>
.viewer {
  position: relative;
  display: grid;
  place-items: center;
  padding: 0;
}
iframe {
  position: absolute;
  width: calc(100% - 12px);
  height: calc(100% - 12px);
  border: 0;
}
p {
  position: relative;
}
</style>
