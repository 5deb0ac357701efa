<script setup lang="ts">
import { ArrowLeft } from '@lucide/vue';
import { useTimeoutPoll } from '@vueuse/core';
import { useRoute } from 'vue-router';
import type { ReplaySource } from '../../../src-shared/contract/replays.ts';
import { viewerFramePath } from '../../../src-shared/replay/viewer-frame.ts';
import { api } from '../../api.ts';
import AsyncView from '../../components/AsyncView.vue';
import IconButton from '../../components/IconButton.vue';
import { useAction, useAsync } from '../../composables/async.ts';
import { goBack } from '../../composables/place.ts';
import ReplayPlayer from '../../player/ReplayPlayer.vue';
import ReplayTitle from '../../player/ReplayTitle.vue';
import { loadReplays, sourcesOf } from './load.ts';
import ReplayActions from './ReplayActions.vue';
import { saveAs } from './save.ts';

const route = useRoute();
let stamps = '';
const stampsOf = (sources: ReplaySource[]): Promise<string> =>
  api.replays.stamps({ paths: sources.flatMap((source) => (source.kind === 'file' ? source.path : [])) });
const sources = (): ReplaySource[] => sourcesOf(route.query.source, route.query.other);
const state = useAsync(async (signal) => {
  const wanted = sources();
  stamps = await stampsOf(wanted);
  return loadReplays(wanted, signal);
});
// Judging again writes over a replay that may be on show. One that was only deleted is still worth looking at.
useTimeoutPoll(async () => {
  const now = state.loading ? '' : await (async () => stampsOf(sources()))().catch(() => '');
  if (now !== stamps && !now.split(',').includes('') && !state.loading) await state.reload();
}, 500);
const saveFrame = useAction((_, png: Blob, name: string) => saveAs('PNG picture', name, png));
</script>

<template>
  <div class="page fill player-page" :aria-busy="state.loading">
    <AsyncView v-slot="{ data }" :state loading-label="Opening the replay" error-title="This replay cannot be opened">
      <ReplayTitle :header="data[0].replay.header" :paired="data.length > 1">
        <template #before><IconButton :icon="ArrowLeft" label="Back" @click="goBack" /></template>
        <ReplayActions :loaded="data" />
      </ReplayTitle>
      <ReplayPlayer
        :replay="data[0].replay"
        :other="data[1]?.replay"
        autoplay
        :frame-url="viewerFramePath"
        @save-frame="saveFrame.run"
      />
    </AsyncView>
  </div>
</template>

<style src="../../player/page.css" />
