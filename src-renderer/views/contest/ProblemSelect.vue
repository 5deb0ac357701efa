<script setup lang="ts">
import { computed } from 'vue';
import SelectInput from '../../components/SelectInput.vue';
import { useContest } from '../../stores/contest.ts';

/** `none` labels the empty choice. With `judgeable`, problems without tests are left out. */
const { none, judgeable } = defineProps<{ none: string; judgeable?: boolean }>();
const problem = defineModel<string>({ required: true });
const contest = useContest();
const options = computed(() => [
  { value: '', label: none },
  ...contest.overview.problems
    .filter(({ limits }) => limits || !judgeable)
    .map(({ id, title }) => ({ value: id, label: title })),
]);
</script>

<template>
  <SelectInput v-model="problem" :options />
</template>
