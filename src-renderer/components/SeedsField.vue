<script setup lang="ts">
import { computed } from 'vue';
import { messageOf } from '../../src-shared/errors.ts';
import { counted } from '../../src-shared/format.ts';
import { parseSeeds } from '../../src-shared/seeds.ts';
import FormField from './FormField.vue';
import TextInput from './TextInput.vue';

/** The seeds of an outside generator's tests. `otherwise` says what is played without any. */
const { otherwise } = defineProps<{ otherwise: string }>();
const seeds = defineModel<string>({ required: true });

const reading = computed(() => {
  try {
    return { hint: seeds.value.trim() ? `${counted(parseSeeds(seeds.value).length, 'test')}.` : otherwise };
  } catch (error) {
    return { error: messageOf(error) };
  }
});
</script>

<template>
  <FormField label="Seeds" v-bind="reading"><TextInput v-model="seeds" placeholder="Such as 0..99" /></FormField>
</template>
