<script setup lang="ts">
import { DialogClose } from 'reka-ui';
import AppButton from './AppButton.vue';

/** The usual footer of an AppDialog: Cancel, and a button that submits it. */
defineProps<{ label: string; busy?: boolean; disabled?: boolean; danger?: boolean }>();
</script>

<template>
  <DialogClose class="button secondary">Cancel</DialogClose>
  <AppButton type="submit" :variant="danger ? 'danger' : 'primary'" :busy :disabled>{{ label }}</AppButton>
</template>
