<script setup lang="ts">
import { computed, type WritableComputedRef } from 'vue';
import { measureName } from '../../../src-shared/run.ts';
import FormField from '../../components/FormField.vue';
import NumberInput from '../../components/NumberInput.vue';
import SelectInput from '../../components/SelectInput.vue';
import SwitchInput from '../../components/SwitchInput.vue';
import TextInput from '../../components/TextInput.vue';
import { useCompare } from '../../stores/compare.ts';

defineProps<{ tuning?: boolean }>();
const compare = useCompare();
const { form } = compare;
const metrics = computed(
  () =>
    [
      { value: 'cost', label: measureName(compare.offer?.unit) },
      { value: 'cpu', label: 'CPU time' },
    ] as const,
);
const usual = computed(() => ({ cpuMs: 2000, memoryMb: 512, ...compare.offer?.limits }));
const ownLimits = computed({
  get: () => form.limits !== null,
  set: (on) => (form.limits = on ? { ...usual.value } : null),
});
const limit = (name: 'cpuMs' | 'memoryMb'): WritableComputedRef<number> =>
  computed({
    get: () => form.limits?.[name] ?? usual.value[name],
    set: (value) => (form.limits = { ...form.limits, [name]: value }),
  });
const [cpuMs, memoryMb] = [limit('cpuMs'), limit('memoryMb')];
</script>

<template>
  <details>
    <summary>More options</summary>
    <div class="stack options">
      <div class="columns pair">
        <FormField v-if="!form.players" :label="tuning ? 'Tune for' : 'Compare by'"
          ><SelectInput v-model="form.metric" :options="metrics"
        /></FormField>
        <FormField label="Seed"><TextInput v-model="form.seed" placeholder="The fixed one" /></FormField>
      </div>
      <SwitchInput v-model="ownLimits" label="Other limits than the problem's" />
      <div v-if="form.limits" class="columns pair">
        <FormField label="CPU, ms"><NumberInput v-model="cpuMs" :min="10" :max="3_600_000" /></FormField>
        <FormField label="Memory, MB"><NumberInput v-model="memoryMb" :min="1" :max="1_048_576" /></FormField>
      </div>
      <SwitchInput
        v-if="!tuning && !form.league"
        v-model="form.cache"
        label="Reuse earlier runs"
        hint="Turn it off for programs that are not deterministic."
      />
      <SwitchInput v-model="form.portable" label="Portable runner" hint="For wrapper scripts. It does not isolate." />
    </div>
  </details>
</template>

<style scoped>
summary {
  color: var(--text-2);
  cursor: pointer;
}
.options {
  padding-top: 12px;
}
.pair {
  --column: 110px;
  gap: 8px;
}
</style>
