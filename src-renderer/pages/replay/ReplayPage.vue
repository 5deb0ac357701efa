<script setup lang="ts">
import type { Replay } from '../../../src-shared/replay/replay.ts';
import ReplayPlayer from '../../player/ReplayPlayer.vue';
import ReplayTitle from '../../player/ReplayTitle.vue';

defineProps<{ replay: Replay; other?: Replay }>();
</script>

<template>
  <main class="page fill player-page">
    <ReplayTitle :header="replay.header" :paired="!!other"
      ><span class="muted small">A Tiltyard replay</span></ReplayTitle
    >
    <ReplayPlayer :replay :other autoplay />
  </main>
</template>

<style src="../../player/page.css" />
