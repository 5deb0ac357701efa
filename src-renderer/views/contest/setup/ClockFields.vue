<script setup lang="ts">
import { clockSchema, minuteMs, type Clock } from '../../../../src-shared/standings/clock.ts';
import FormField from '../../../components/FormField.vue';
import MomentInput from '../../../components/MomentInput.vue';
import NumberInput from '../../../components/NumberInput.vue';
import SelectInput from '../../../components/SelectInput.vue';
import SwitchInput from '../../../components/SwitchInput.vue';

const clock = defineModel<Clock | null>({ required: true });

const mostMinutes = 525_600;
const hourMs = 60 * minuteMs;
const starts = [
  { value: false, label: 'When I press Start' },
  { value: true, label: 'At a set time' },
];

function setTimed(timed: boolean): void {
  clock.value = timed ? clockSchema.parse({ start: null, lengthMs: 90 * minuteMs }) : null;
}

function change(part: Partial<Clock>): void {
  if (clock.value) clock.value = { ...clock.value, ...part };
}

const schedule = (isSet: boolean): void => change({ start: isSet ? Math.ceil(Date.now() / hourMs) * hourMs : null });
</script>

<template>
  <SwitchInput
    :model-value="clock !== null"
    label="Run against a clock"
    hint="Without one, the contest is always open."
    @update:model-value="setTimed"
  />
  <div v-if="clock" class="columns" style="--column: 260px">
    <FormField label="Length (min)">
      <NumberInput
        :model-value="clock.lengthMs / minuteMs"
        :min="1"
        :max="mostMinutes"
        step="any"
        @update:model-value="change({ lengthMs: Math.round($event * minuteMs) })"
      />
    </FormField>
    <FormField label="Freeze (min before the end)" hint="The public leaderboard stops showing results. 0 is never.">
      <NumberInput
        :model-value="clock.freezeMs / minuteMs"
        :min="0"
        :max="clock.lengthMs / minuteMs"
        step="any"
        @update:model-value="change({ freezeMs: Math.round($event * minuteMs) })"
      />
    </FormField>
    <FormField label="Start"
      ><SelectInput :model-value="clock.start !== null" :options="starts" @update:model-value="schedule"
    /></FormField>
    <FormField v-if="clock.start !== null" label="Start time"
      ><MomentInput :model-value="clock.start" @update:model-value="change({ start: $event })"
    /></FormField>
  </div>
</template>
