<script setup lang="ts">
import type { Scoring } from '../../../../src-shared/standings/facts.ts';
import { ruleNames, rules } from '../../../../src-shared/standings/rules/index.ts';
import FormField from '../../../components/FormField.vue';
import NumberInput from '../../../components/NumberInput.vue';
import type { Option } from '../../../components/option.ts';
import SelectInput from '../../../components/SelectInput.vue';

const scoring = defineModel<Scoring>({ required: true });

const ruleOptions = ruleNames.map((value) => ({ value, label: rules[value].title }));
const countings: Option<Scoring['counting']>[] = [
  { value: 'best', label: "A team's best" },
  { value: 'last', label: "A team's last" },
];
</script>

<template>
  <div class="columns">
    <FormField label="Ranking" :hint="rules[scoring.rule].summary"
      ><SelectInput v-model="scoring.rule" :options="ruleOptions"
    /></FormField>
    <FormField v-if="rules[scoring.rule].passFail" label="Penalty for a wrong try (min)"
      ><NumberInput v-model="scoring.penaltyMinutes" :min="0" :max="10_000"
    /></FormField>
    <FormField v-else-if="!rules[scoring.rule].combines" label="Submission that counts"
      ><SelectInput v-model="scoring.counting" :options="countings"
    /></FormField>
  </div>
</template>
