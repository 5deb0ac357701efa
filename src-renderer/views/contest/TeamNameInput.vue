<script setup lang="ts">
import { useId } from 'vue';
import TextInput from '../../components/TextInput.vue';
import { useContest } from '../../stores/contest.ts';

defineOptions({ inheritAttrs: false });
const name = defineModel<string>({ required: true });
const contest = useContest();
const list = useId();
</script>

<template>
  <TextInput v-model="name" v-bind="$attrs" :list />
  <datalist :id="list">
    <option v-for="team in contest.overview.teams.filter(({ solver }) => !solver)" :key="team.id" :value="team.name" />
  </datalist>
</template>
