<script setup lang="ts">
import { encode } from 'uqr';
import { computed } from 'vue';

const { text } = defineProps<{ text: string }>();
const code = computed(() => encode(text, { border: 2 }));
const path = computed(() =>
  code.value.data.flatMap((row, y) => row.flatMap((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : []))).join(''),
);
</script>

<template>
  <!-- Dark on white in either theme, since not every camera reads it the other way round. -->
  <svg :viewBox="`0 0 ${code.size} ${code.size}`" role="img" :aria-label="`QR code of ${text}`">
    <path :d="path" fill="#14161e" shape-rendering="crispEdges" />
  </svg>
</template>

<style scoped>
svg {
  background: #fff;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
</style>
