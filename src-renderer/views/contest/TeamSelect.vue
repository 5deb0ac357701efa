<script setup lang="ts">
import { computed } from 'vue';
import SelectInput from '../../components/SelectInput.vue';
import { useContest } from '../../stores/contest.ts';

/** A team's id, or nothing for all. */
const team = defineModel<string>({ required: true });
const contest = useContest();
const options = computed(() => [
  { value: '', label: 'All teams' },
  ...contest.overview.teams
    .map(({ id, name }) => ({ value: id, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label)),
]);
</script>

<template>
  <SelectInput v-model="team" :options />
</template>
