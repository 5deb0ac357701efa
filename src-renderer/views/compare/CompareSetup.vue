<script setup lang="ts">
import { Play, Square } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../../components/AppButton.vue';
import SwitchInput from '../../components/SwitchInput.vue';
import { useCompare } from '../../stores/compare.ts';
import MoreOptions from './MoreOptions.vue';
import ProgramList from './ProgramList.vue';
import SetupPanel from './SetupPanel.vue';
import TestChoice from './TestChoice.vue';

const compare = useCompare();
const { form, playing } = compare;
const ready = computed(() => !compare.described.loading && form.programs.length >= (form.watch ? 1 : 2));
</script>

<template>
  <SetupPanel aria-label="What to compare" @submit.prevent="playing.run()">
    <h2>Programs</h2>
    <ProgramList />
    <h2>Tests</h2>
    <TestChoice />
    <MoreOptions />
    <template #start>
      <SwitchInput v-model="form.watch" label="Watch for new builds" :disabled="playing.busy" />
      <!-- The second click of a double click on Compare lands here. -->
      <AppButton v-if="playing.busy" :icon="Square" @click="$event.detail > 1 || playing.cancel()">Stop</AppButton>
      <AppButton v-else type="submit" variant="primary" :icon="Play" :disabled="!ready">Compare</AppButton>
    </template>
  </SetupPanel>
</template>
