<script setup lang="ts">
import { Copy, Gavel, History } from '@lucide/vue';
import type { SubmissionSummary } from '../../../../src-shared/contract/contest-types.ts';
import AppBadge from '../../../components/AppBadge.vue';
import VerdictBadge from '../../../components/VerdictBadge.vue';

defineProps<{ submission: SubmissionSummary; long?: boolean }>();
</script>

<template>
  <span class="row marks">
    <AppBadge v-if="submission.state === 'cancelled' && !submission.verdict">{{
      submission.program ? 'Cancelled' : 'Not judged'
    }}</AppBadge>
    <VerdictBadge v-else :verdict="submission.verdict" :long />
    <AppBadge v-if="submission.override" tone="info" :icon="Gavel">Overridden</AppBadge>
    <AppBadge v-if="submission.stale" tone="warn" :icon="History">Stale</AppBadge>
    <AppBadge v-if="submission.identical" tone="warn" :icon="Copy">Identical</AppBadge>
    <AppBadge v-if="!submission.counts">{{ submission.ignored ? 'Ignored' : 'Out of time' }}</AppBadge>
  </span>
</template>

<style scoped>
.marks {
  gap: 4px;
}
</style>
