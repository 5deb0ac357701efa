<script setup lang="ts">
import { X } from '@lucide/vue';
import { formatNumber } from '../../src-shared/format.ts';
import IconButton from './IconButton.vue';

/** Without a total it only shows that work goes on. It has a cancel button if someone listens for `cancel`. */
const { done = 0 } = defineProps<{ label: string; done?: number; total?: number; onCancel?: () => unknown }>();
</script>

<template>
  <div class="row nowrap">
    <div class="stack tight grow">
      <div class="row spread nowrap small">
        <span class="truncate">{{ label }}</span>
        <span v-if="total" class="muted num count">{{ formatNumber(done) }} of {{ formatNumber(total) }}</span>
      </div>
      <div
        class="track"
        role="progressbar"
        :aria-label="label"
        :aria-valuenow="total ? done : undefined"
        :aria-valuemax="total"
      >
        <div class="bar" :class="{ endless: !total }" :style="total ? { width: `${(100 * done) / total}%` } : {}" />
      </div>
    </div>
    <slot />
    <IconButton v-if="onCancel" :icon="X" label="Cancel" size="sm" @click="onCancel()" />
  </div>
</template>

<style scoped>
.count {
  flex: none;
}
.track {
  height: 5px;
  overflow: hidden;
  background: var(--surface-3);
  border-radius: 3px;
}
.bar {
  height: 100%;
  background: var(--accent);
  border-radius: inherit;
}
.endless {
  width: 30%;
  animation: sweep 1.4s linear infinite;
}
@keyframes sweep {
  from {
    translate: -100%;
  }
  to {
    translate: 340%;
  }
}
</style>
