<script setup lang="ts">
import { computed } from 'vue';
import SelectInput from '../../components/SelectInput.vue';
import { useContest } from '../../stores/contest.ts';

/** `none` labels the empty choice. */
const { none } = defineProps<{ none: string }>();
const problem = defineModel<string>({ required: true });
const contest = useContest();
const options = computed(() => [
  { value: '', label: none },
  ...contest.overview.problems.map(({ id, title }) => ({ value: id, label: title })),
]);
</script>

<template>
  <SelectInput v-model="problem" :options />
</template>
