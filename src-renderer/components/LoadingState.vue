<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue';

const { label = 'Loading…' } = defineProps<{ label?: string }>();
</script>

<template>
  <div class="loading muted" role="status"><LoaderCircle :size="16" class="spin" />{{ label }}</div>
</template>

<style scoped>
/* It waits a moment before it shows, so that a quick answer does not flicker. */
.loading {
  display: flex;
  flex: 1;
  gap: 8px;
  align-items: center;
  justify-content: center;
  padding: 40px 20px;
  animation: appear 0.2s 0.2s backwards;
}
</style>
