<script setup lang="ts">
import type { Objective } from '../../src-shared/run.ts';
import FormField from './FormField.vue';
import type { Option } from './option.ts';
import SelectInput from './SelectInput.vue';

/** For a problem that does not say which way is better. */
const objective = defineModel<Objective>({ required: true });
const options: Option<Objective>[] = [
  { value: 'max', label: 'A higher score' },
  { value: 'min', label: 'A lower score' },
];
</script>

<template>
  <FormField label="Better is"><SelectInput v-model="objective" :options /></FormField>
</template>
