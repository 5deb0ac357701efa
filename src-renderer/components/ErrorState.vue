<script setup lang="ts">
import { ArrowLeft, CircleAlert, RotateCw } from '@lucide/vue';
import { goBack } from '../composables/place.ts';
import AppButton from './AppButton.vue';
import EmptyState from './EmptyState.vue';

const { title = 'This could not be loaded' } = defineProps<{
  message: string;
  title?: string;
  onRetry?: () => unknown;
}>();
/** A self-contained page has nowhere to go back to. */
const isRouted = history.state?.position !== undefined;
</script>

<template>
  <EmptyState :title :icon="CircleAlert" tone="bad" role="alert">
    {{ message }}
    <template #actions>
      <AppButton v-if="isRouted" class="back" :icon="ArrowLeft" @click="goBack">Back</AppButton>
      <AppButton v-if="onRetry" :icon="RotateCw" @click="onRetry()">Try again</AppButton>
      <slot />
    </template>
  </EmptyState>
</template>

<style scoped>
/* Only where the error takes the place of a screen. */
:is(.panel, [role='dialog']) .back {
  display: none;
}
</style>
