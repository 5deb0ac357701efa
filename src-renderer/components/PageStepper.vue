<script setup lang="ts">
import { ChevronLeft, ChevronRight } from '@lucide/vue';
import { formatNumber } from '../../src-shared/format.ts';
import IconButton from './IconButton.vue';

defineProps<{ total: number; limit: number }>();
const offset = defineModel<number>({ required: true });
</script>

<template>
  <div v-if="total > limit || offset > 0" class="row nowrap">
    <span class="muted small num"
      >{{ formatNumber(offset + 1) }}–{{ formatNumber(Math.min(total, offset + limit)) }} of
      {{ formatNumber(total) }}</span
    >
    <IconButton
      :icon="ChevronLeft"
      label="Previous page"
      :disabled="offset === 0"
      @click="offset = Math.max(0, offset - limit)"
    />
    <IconButton :icon="ChevronRight" label="Next page" :disabled="offset + limit >= total" @click="offset += limit" />
  </div>
</template>
