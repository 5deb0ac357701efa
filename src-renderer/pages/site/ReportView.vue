<script setup lang="ts">
import { Code } from '@lucide/vue';
import { shallowRef } from 'vue';
import type { SourceFile } from '../../../src-shared/contract/contest.ts';
import type { Lobby } from '../../../src-shared/contract/site-types.ts';
import { viewerFramePath } from '../../../src-shared/replay/viewer-frame.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AsyncView from '../../components/AsyncView.vue';
import { useAction } from '../../composables/async.ts';
import ReportPanel from '../../site/ReportPanel.vue';
import SourceView from '../../source/SourceView.vue';
import { bytesOf, client } from './client.ts';
import { live, useCued } from './live.ts';
import { progressText } from './news.ts';

const props = defineProps<{ lobby: Lobby; id: string }>();
const id = Number(props.id);
const report = useCued(
  () => [live.submissions.find((submission) => submission.id === id), props.lobby.replaysOpen],
  (signal) => client.report({ id }, { signal }),
);
const loadReplay = (position: number, signal: AbortSignal): Promise<Uint8Array> =>
  bytesOf(client.replay({ id, position }, { signal }));

const files = shallowRef<SourceFile[]>();
const showSource = useAction(async (signal) => (files.value = await client.source({ id }, { signal })));
</script>

<template>
  <div class="page">
    <AsyncView v-slot="{ data }" :state="report">
      <ReportPanel :lobby :report="data" :waiting="progressText(data)" :load-replay :frame-url="viewerFramePath" />
      <div v-if="!files" class="row">
        <AppButton :icon="Code" :busy="showSource.busy" @click="showSource.run()">Show the source</AppButton>
      </div>
      <AppCard v-for="{ path, text } in files" :key="path" :title="path" :subtitle="text ? '' : 'Not text'" flush>
        <SourceView v-if="text" :path :text />
      </AppCard>
    </AsyncView>
  </div>
</template>
