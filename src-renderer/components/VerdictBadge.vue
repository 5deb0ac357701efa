<script setup lang="ts">
import { Clock } from '@lucide/vue';
import { verdictNames, type Verdict } from '../../src-shared/run.ts';
import AppBadge from './AppBadge.vue';
import { verdictLook } from './verdict-look.ts';

/** Null is a verdict that is still to come. `long` spells the verdict out. */
defineProps<{ verdict: Verdict | null; long?: boolean }>();
</script>

<template>
  <AppBadge v-if="verdict" v-bind="verdictLook[verdict]" :title="verdictNames[verdict]">{{
    long ? verdictNames[verdict] : verdict
  }}</AppBadge>
  <AppBadge v-else tone="accent" :icon="Clock">Pending</AppBadge>
</template>
