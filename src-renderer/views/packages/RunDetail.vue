<script setup lang="ts">
import { Play } from '@lucide/vue';
import { computed } from 'vue';
import type { Verification } from '../../../src-shared/contract/packages.ts';
import { formatBytes, formatMs, formatPoints } from '../../../src-shared/format.ts';
import AppButton from '../../components/AppButton.vue';
import VerdictBadge from '../../components/VerdictBadge.vue';
import type { Place } from './VerdictGrid.vue';

const { report, place } = defineProps<{ report: Verification; place: Place; busy: boolean }>();
defineEmits<{ watch: [submission: string, test: string] }>();

const submission = computed(() => report.submissions[place.row]);
const test = computed(() => report.tests[place.column]);
const run = computed(() => submission.value.runs[place.column]);
</script>

<template>
  <section class="panel stack detail" aria-label="The chosen run">
    <div class="row">
      <VerdictBadge :verdict="run?.verdict ?? null" long />
      <strong>{{ submission.path }} on {{ test }}</strong>
      <span class="muted num grow">
        <template v-if="run">{{ formatMs(run.cpuMs) }} · {{ formatBytes(run.memoryKb * 1024) }}</template>
        <template v-if="run && submission.points !== null"> · score {{ formatPoints(run.points) }}</template>
      </span>
      <AppButton size="sm" :icon="Play" :busy :disabled="!run" @click="$emit('watch', submission.path, test)"
        >Watch the replay</AppButton
      >
    </div>
    <pre v-if="run?.message" class="output" tabindex="0">{{ run.message }}</pre>
  </section>
</template>

<style scoped>
.detail {
  position: sticky;
  bottom: 12px;
  z-index: 3;
  padding: 12px 16px;
  box-shadow: var(--shadow-2);
}
.output {
  max-height: 160px;
}
</style>
