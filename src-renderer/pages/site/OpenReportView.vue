<script setup lang="ts">
import type { Lobby } from '../../../src-shared/contract/site-types.ts';
import { viewerFramePath } from '../../../src-shared/replay/viewer-frame.ts';
import AsyncView from '../../components/AsyncView.vue';
import ReportPanel from '../../site/ReportPanel.vue';
import { bytesOf, client } from './client.ts';
import { useCued } from './live.ts';

const props = defineProps<{ lobby: Lobby; id: string }>();
const id = Number(props.id);
const report = useCued(
  () => props.lobby.replaysOpen,
  (signal) => client.openReport({ id }, { signal }),
);
const loadReplay = (position: number, signal: AbortSignal): Promise<Uint8Array> =>
  bytesOf(client.openReplay({ id, position }, { signal }));
</script>

<template>
  <div class="page">
    <AsyncView v-slot="{ data }" :state="report">
      <ReportPanel :lobby :report="data" :load-replay :frame-url="viewerFramePath" />
    </AsyncView>
  </div>
</template>
