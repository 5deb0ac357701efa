<script setup lang="ts">
import { X } from '@lucide/vue';
import { ToastClose, ToastDescription, ToastProvider, ToastRoot, ToastViewport } from 'reka-ui';
import { openQuestion as question } from '../composables/confirm.ts';
import { dismissToast, toasts } from '../composables/toast.ts';
import AppDialog from './AppDialog.vue';
import DialogActions from './DialogActions.vue';
import { toneIcons } from './tone-icons.ts';
</script>

<template>
  <!-- Wraps an app once, and shows what `toast` and `confirm` ask for. -->
  <ToastProvider disable-swipe>
    <slot />
    <ToastRoot
      v-for="toast in toasts"
      :key="toast.id"
      as="div"
      class="toast floating"
      :data-tone="toast.tone"
      :duration="toast.tone === 'bad' ? Infinity : 6000"
      @update:open="dismissToast(toast)"
    >
      <component :is="toneIcons[toast.tone]" :size="16" />
      <ToastDescription class="grow">{{ toast.text }}</ToastDescription>
      <ToastClose v-if="toast.action" class="button secondary sm" @click="toast.action.run()">{{
        toast.action.label
      }}</ToastClose>
      <ToastClose class="button ghost square sm" aria-label="Dismiss"><X :size="14" /></ToastClose>
    </ToastRoot>
    <ToastViewport as="div" class="toasts" />
    <AppDialog
      v-if="question"
      open
      :title="question.title"
      :description="question.text"
      @update:open="question.answer(false)"
      @submit="question.answer(true)"
    >
      <template v-if="question.details?.length" #default>
        <ul class="question-details">
          <li v-for="(line, index) in question.details" :key="index">{{ line }}</li>
        </ul>
      </template>
      <template #footer><DialogActions :label="question.action" :danger="question.danger" /></template>
    </AppDialog>
  </ToastProvider>
</template>

<style>
.question-details {
  margin: 0;
  padding-left: 18px;
  overflow-wrap: anywhere;
}
.toasts {
  position: fixed;
  right: 16px;
  bottom: 56px;
  z-index: 40;
  display: grid;
  gap: 8px;
  width: min(400px, 100vw - 32px);
  outline: none;
}
.toast {
  display: flex;
  gap: 10px;
  align-items: center;
  padding: 10px 8px 10px 14px;
  white-space: pre-line;
  overflow-wrap: anywhere;
  pointer-events: auto;
}
.toast > svg {
  color: var(--tone);
}
</style>
