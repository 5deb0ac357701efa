<script setup lang="ts">
import { X } from '@lucide/vue';
import {
  DialogClose,
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import AppNotice from './AppNotice.vue';

/** Its content is a form: Enter, or a button of type submit, emits `submit`. */
defineProps<{ title: string; description?: string; wide?: boolean; error?: string | null }>();
defineEmits<{ submit: [] }>();
const open = defineModel<boolean>('open', { required: true });
</script>

<template>
  <DialogRoot v-model:open="open">
    <DialogPortal>
      <DialogOverlay class="dialog-scrim" />
      <DialogContent class="dialog floating" :class="{ wide }" @pointer-down-outside.prevent>
        <form @submit.prevent="$emit('submit')">
          <div class="stack tight dialog-head">
            <DialogTitle>{{ title }}</DialogTitle>
            <DialogDescription class="muted">{{ description }}</DialogDescription>
          </div>
          <div v-if="$slots.default || error" class="stack dialog-body">
            <slot /><AppNotice v-if="error" tone="bad">{{ error }}</AppNotice>
          </div>
          <div v-if="$slots.footer" class="row dialog-foot"><slot name="footer" /></div>
        </form>
        <DialogClose class="button ghost square sm dialog-close" aria-label="Close"><X :size="16" /></DialogClose>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.dialog-scrim {
  position: fixed;
  inset: 0;
  z-index: 20;
  background: var(--scrim);
}
.dialog.floating {
  position: fixed;
  top: 10vh;
  left: 50%;
  z-index: 20;
  width: min(480px, 100vw - 24px);
  outline: none;
  translate: -50%;
}
.dialog.wide {
  width: min(840px, 100vw - 24px);
}
.dialog > form {
  display: flex;
  flex-direction: column;
  max-height: 82vh;
}
.dialog-head {
  padding: 18px 52px 14px 20px;
  overflow-wrap: anywhere;
}
.dialog-head h2 {
  font-size: 16px;
}
.dialog-body {
  padding: 2px 20px 20px;
  overflow: auto;
}
.dialog-body > * {
  flex-shrink: 0;
}
.dialog-foot {
  justify-content: flex-end;
  padding: 12px 20px;
  border-top: 1px solid var(--border);
}
.dialog-close {
  position: absolute;
  top: 16px;
  right: 14px;
}
</style>
