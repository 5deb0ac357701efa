<script setup lang="ts">
import { Plus, X } from '@lucide/vue';
import { computed } from 'vue';
import { maxKnobs } from '../../../../src-shared/tune/knobs.ts';
import AppButton from '../../../components/AppButton.vue';
import IconButton from '../../../components/IconButton.vue';
import TextInput from '../../../components/TextInput.vue';
import { useTune } from '../../../stores/tune.ts';
import { emptyKnob, readingOf } from './form.ts';

const { form } = useTune();
const readings = computed(() => form.knobs.map(readingOf));
</script>

<template>
  <div class="stack knobs">
    <div class="knob small muted" aria-hidden="true"><span>Name</span><span>Values</span><span>Untuned</span></div>
    <div v-for="(knob, index) in form.knobs" :key="index" class="knob">
      <TextInput v-model="knob.name" :aria-label="`Name of knob ${index + 1}`" placeholder="HEAT" />
      <TextInput v-model="knob.values" :aria-label="`Values of knob ${index + 1}`" placeholder="1..100" />
      <TextInput v-model="knob.untuned" :aria-label="`Untuned value of knob ${index + 1}`" placeholder="unset" />
      <IconButton size="sm" :icon="X" :label="`Remove knob ${index + 1}`" @click="form.knobs.splice(index, 1)" />
      <p v-if="readings[index]" class="small reading" :class="readings[index].isBad ? 'bad' : 'muted'">
        {{ readings[index].text }}
      </p>
    </div>
    <div class="row">
      <AppButton size="sm" :icon="Plus" :disabled="form.knobs.length >= maxKnobs" @click="form.knobs.push(emptyKnob())">
        Add a knob
      </AppButton>
    </div>
    <p class="small muted">
      Values are like 1..9, 0.0..1.0, 0.1..100:log or a,b,c. The program gets each knob as an environment variable, and
      in place of {NAME} below.
    </p>
  </div>
</template>

<style scoped>
.knobs {
  gap: 6px;
}
.knob {
  display: grid;
  grid-template-columns: minmax(0, 5fr) minmax(0, 6fr) minmax(0, 3.5fr) 26px;
  gap: 2px 4px;
  align-items: center;
}
.reading {
  grid-column: 1 / -1;
  overflow-wrap: anywhere;
}
.bad {
  color: var(--bad);
}
</style>
