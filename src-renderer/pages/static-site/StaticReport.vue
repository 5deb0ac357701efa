<script setup lang="ts">
import type { Report } from '../../../src-shared/contract/site-types.ts';
import { staticPiecePath, type StaticSite } from '../../../src-shared/static-site.ts';
import AsyncView from '../../components/AsyncView.vue';
import { useAsync } from '../../composables/async.ts';
import { fromBase64 } from '../../page-data.ts';
import ReportPanel from '../../site/ReportPanel.vue';

const { id } = defineProps<{ site: StaticSite; id: string }>();

function loadPiece<Piece>(name: string): Promise<Piece> {
  const script: HTMLScriptElement & { piece?: Piece } = document.createElement('script');
  script.src = staticPiecePath(name);
  return new Promise<Piece>((resolve, reject) => {
    script.onload = () => resolve(script.piece as Piece);
    script.onerror = () => reject(new Error(`${staticPiecePath(name)} is missing. Copy the site’s whole folder.`));
    document.head.append(script);
  }).finally(() => script.remove());
}

const report = useAsync(() => loadPiece<Report>(id));
const loadReplay = async (position: number): Promise<Uint8Array> => fromBase64(await loadPiece(`${id}_${position}`));
</script>

<template>
  <div class="page">
    <AsyncView v-slot="{ data }" :state="report"
      ><ReportPanel :lobby="site.lobby" :report="data" :load-replay
    /></AsyncView>
  </div>
</template>
