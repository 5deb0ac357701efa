<script setup lang="ts">
import { markRaw } from 'vue';
import AsyncView from '../components/AsyncView.vue';
import { useAsync } from '../composables/async.ts';
import PackedReplay from '../player/PackedReplay.vue';

/** Loads a replay and plays it. Give it a new key for another. */
const props = defineProps<{
  load: (signal: AbortSignal) => Promise<Uint8Array>;
  frameUrl?: string;
  points?: number | null;
}>();
const { load } = props;
const replay = useAsync(async (signal) => markRaw(await load(signal)));
</script>

<template>
  <div class="pane">
    <AsyncView v-slot="{ data }" :state="replay" loading-label="Loading the replay…">
      <PackedReplay :bytes="data" :frame-url :points autoplay />
    </AsyncView>
  </div>
</template>

<style scoped>
.pane {
  display: flex;
  flex: none;
  flex-direction: column;
  min-height: max(480px, 100dvh - 200px);
}
</style>
