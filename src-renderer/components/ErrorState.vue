<script setup lang="ts">
import { CircleAlert, RotateCw } from '@lucide/vue';
import AppButton from './AppButton.vue';
import EmptyState from './EmptyState.vue';

const { title = 'This could not be loaded' } = defineProps<{
  message: string;
  title?: string;
  onRetry?: () => unknown;
}>();
</script>

<template>
  <EmptyState :title :icon="CircleAlert" tone="bad" role="alert">
    {{ message }}
    <template #actions>
      <AppButton v-if="onRetry" :icon="RotateCw" @click="onRetry()">Try again</AppButton>
      <slot />
    </template>
  </EmptyState>
</template>
