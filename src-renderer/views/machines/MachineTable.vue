<script setup lang="ts">
import { ShieldAlert, ShieldCheck } from '@lucide/vue';
import { computed } from 'vue';
import type { Machine } from '../../../src-shared/contract/machines.ts';
import { formatNumber } from '../../../src-shared/format.ts';
import AppBadge from '../../components/AppBadge.vue';

/** `here` is this machine's id, if it is among them. */
const { machines } = defineProps<{ machines: readonly Machine[]; here?: string }>();
const fastest = computed(() => Math.max(...machines.map(({ speed }) => speed)));
</script>

<template>
  <table class="table">
    <thead>
      <tr>
        <th>Machine</th>
        <th>Load</th>
        <th class="num">Runs</th>
        <th class="num">Speed</th>
        <th>Isolation</th>
        <th>Languages</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="machine in machines" :key="machine.id">
        <th scope="row" class="name">
          {{ machine.name }} <AppBadge v-if="machine.id === here" tone="accent">this machine</AppBadge>
          <p class="muted small system">{{ machine.platform }} {{ machine.arch }} · Tiltyard {{ machine.version }}</p>
        </th>
        <td>
          <div class="row nowrap">
            <span class="track"><span :style="{ width: `${(100 * machine.running) / machine.slots}%` }" /></span>
            <span class="num load">{{ machine.running }} of {{ machine.slots }}</span>
          </div>
        </td>
        <td class="num">{{ formatNumber(machine.judged) }}</td>
        <td class="num" title="Millions of steps of a fixed computation in a second of CPU time">
          {{ formatNumber(machine.speed) }}
          <p v-if="machines.length > 1" class="muted small">
            {{ formatNumber((100 * machine.speed) / fastest) }}% of the fastest
          </p>
        </td>
        <td>
          <AppBadge v-if="machine.isolated" tone="good" :icon="ShieldCheck">Isolated</AppBadge>
          <AppBadge v-else tone="warn" :icon="ShieldAlert">Not isolated</AppBadge>
        </td>
        <td>
          <div class="row languages">
            <AppBadge v-for="{ id, name, version } in machine.languages" :key="id" :title="version">{{
              name
            }}</AppBadge>
          </div>
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.name {
  overflow-wrap: anywhere;
}
.system {
  font-weight: normal;
}
.system,
.load {
  white-space: nowrap;
}
.track {
  flex: none;
  width: 64px;
  height: 6px;
  overflow: hidden;
  background: var(--surface-3);
  border-radius: 3px;
}
.track > span {
  display: block;
  height: 100%;
  background: var(--accent);
  transition: width 0.3s;
}
.languages {
  gap: 4px;
  padding-block: 4px;
}
</style>
