<script setup lang="ts">
import type { Rejudge } from '../../../../src-shared/contract/contest-judging.ts';
import AppBadge from '../../../components/AppBadge.vue';

defineProps<{ state: Rejudge['state'] }>();
const looks = {
  judging: { tone: 'accent', words: 'Judging' },
  ready: { tone: 'warn', words: 'Awaits your decision' },
  applied: { tone: 'good', words: 'Applied' },
  dropped: { tone: 'neutral', words: 'Dropped' },
} as const;
</script>

<template>
  <AppBadge :tone="looks[state].tone">{{ looks[state].words }}</AppBadge>
</template>
