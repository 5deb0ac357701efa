<script setup lang="ts">
import { ArrowLeft } from '@lucide/vue';
import { useRoute, useRouter } from 'vue-router';
import { viewerFramePath } from '../../../src-shared/replay/viewer-frame.ts';
import AsyncView from '../../components/AsyncView.vue';
import IconButton from '../../components/IconButton.vue';
import { useAction, useAsync } from '../../composables/async.ts';
import ReplayPlayer from '../../player/ReplayPlayer.vue';
import ReplayTitle from '../../player/ReplayTitle.vue';
import { loadReplays } from './load.ts';
import ReplayActions from './ReplayActions.vue';
import { saveAs } from './save.ts';

const route = useRoute();
const router = useRouter();
const state = useAsync((signal) => loadReplays(route.query.source, route.query.other, signal));
const saveFrame = useAction((_, png: Blob, name: string) => saveAs('PNG picture', name, png));
const goBack = (): unknown => (router.options.history.state.back ? router.back() : router.push('/'));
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
