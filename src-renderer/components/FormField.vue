<script setup lang="ts">
import { computed, provide, useId } from 'vue';
import { fieldKey } from './field.ts';

const props = defineProps<{ label: string; hint?: string; error?: string | null }>();
const id = useId();
const note = computed(() => props.error || props.hint);
provide(
  fieldKey,
  computed(() => ({
    id,
    'aria-describedby': note.value ? `${id}-note` : undefined,
    'aria-invalid': Boolean(props.error),
  })),
);
</script>

<template>
  <div class="stack tight">
    <label :for="id">{{ label }}</label>
    <slot />
    <p
      v-if="note"
      :id="`${id}-note`"
      class="small"
      :class="error ? 'error' : 'muted'"
      :role="error ? 'alert' : undefined"
    >
      {{ note }}
    </p>
  </div>
</template>

<style scoped>
label {
  font-size: 12.5px;
  font-weight: 550;
}
.error {
  color: var(--bad);
}
</style>
