<script setup lang="ts">
import type { Scoring } from '../../../../src-shared/standings/facts.ts';
import FormField from '../../../components/FormField.vue';
import NumberInput from '../../../components/NumberInput.vue';
import type { Option } from '../../../components/option.ts';
import SelectInput from '../../../components/SelectInput.vue';

const scoring = defineModel<Scoring>({ required: true });

const rules: Option<Scoring['rule']>[] = [
  { value: 'points', label: 'Points' },
  { value: 'relative', label: 'Relative to the best' },
  { value: 'icpc', label: 'ICPC' },
];
const meanings = {
  points: 'Each problem gives up to 100 points, and they are summed.',
  relative: 'On each test the lowest cost gets 100, and the others their share.',
  icpc: 'Most problems solved wins, then least penalty time.',
};
const countings: Option<Scoring['counting']>[] = [
  { value: 'best', label: "A team's best" },
  { value: 'last', label: "A team's last" },
];
</script>

<template>
  <div class="columns">
    <FormField label="Ranking" :hint="meanings[scoring.rule]"
      ><SelectInput v-model="scoring.rule" :options="rules"
    /></FormField>
    <FormField v-if="scoring.rule === 'icpc'" label="Penalty for a wrong try (min)"
      ><NumberInput v-model="scoring.penaltyMinutes" :min="0" :max="10_000"
    /></FormField>
    <FormField v-else label="Submission that counts"
      ><SelectInput v-model="scoring.counting" :options="countings"
    /></FormField>
  </div>
</template>
