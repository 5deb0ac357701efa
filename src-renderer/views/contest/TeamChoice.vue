<script setup lang="ts">
import { computed, ref, watchEffect } from 'vue';
import FormField from '../../components/FormField.vue';
import SelectInput from '../../components/SelectInput.vue';
import TextInput from '../../components/TextInput.vue';
import { useContest } from '../../stores/contest.ts';

/** A team's name. Typing makes one only after the host has asked for a new team. */
const team = defineModel<string>({ required: true });
const { newTeams = [], newName } = defineProps<{ newTeams?: { name: string }[]; newName?: string | null }>();
const contest = useContest();
// No name holds a line break.
const another = '\n';
const [picked, typed] = [ref(team.value), ref(newName ?? '')];
watchEffect(() => (team.value = picked.value === another ? typed.value : picked.value));
const options = computed(() => [
  { value: '', label: 'Which team?' },
  ...contest.overview.teams
    .filter(({ solver }) => !solver)
    .map(({ name }) => ({ value: name, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label)),
  ...newTeams.map(({ name }) => ({ value: name, label: `${name} (new)` })),
  { value: another, label: 'A new team…' },
]);
</script>

<template>
  <FormField label="Team"><SelectInput v-model="picked" :options required /></FormField>
  <FormField v-if="picked === another" label="Its name"
    ><TextInput v-model="typed" required maxlength="200"
  /></FormField>
</template>
