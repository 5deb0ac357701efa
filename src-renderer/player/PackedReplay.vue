<script setup lang="ts">
import { computed, toRaw } from 'vue';
import { messageOf } from '../../src-shared/errors.ts';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import ErrorState from '../components/ErrorState.vue';
import ReplayPlayer from './ReplayPlayer.vue';

/** The player for the bytes of a replay file. It takes the player's other props too. */
defineOptions({ inheritAttrs: false });
/** `points` are the run's in its contest, which a stored replay does not know. */
const { bytes, points } = defineProps<{ bytes: Uint8Array; points?: number | null }>();

const decoded = computed(() => {
  try {
    const replay = decodeReplay(toRaw(bytes), 'This replay');
    replay.header.result.points = points ?? replay.header.result.points;
    return { replay };
  } catch (error) {
    return { error: messageOf(error) };
  }
});
</script>

<template>
  <ReplayPlayer v-if="decoded.replay" :replay="decoded.replay" v-bind="$attrs" />
  <ErrorState v-else title="This replay cannot be played" :message="decoded.error" />
</template>
