<script setup lang="ts">
import { useField } from './field.ts';

/** With `rows` it holds several lines. Outside a FormField, give it an `aria-label`. */
defineProps<{ rows?: number }>();
const text = defineModel<string>({ required: true });
const field = useField();
</script>

<template>
  <textarea v-if="rows" v-model="text" v-bind="field" class="input" :rows />
  <input v-else v-model="text" v-bind="field" class="input" />
</template>
