<script setup lang="ts">
import { AlarmClockPlus, Pause, Play, Plus, Snowflake, Square, Sun } from '@lucide/vue';
import { computed } from 'vue';
import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { contestTime, freezeTime, minuteMs, phaseAt } from '../../../src-shared/standings/clock.ts';
import AppBadge from '../../components/AppBadge.vue';
import AppButton from '../../components/AppButton.vue';
import AppMenu from '../../components/AppMenu.vue';
import IconButton from '../../components/IconButton.vue';
import type { MenuItem } from '../../components/option.ts';
import { useAction } from '../../composables/async.ts';
import { useNow } from '../../composables/now.ts';
import ContestClock from '../../leaderboard/ContestClock.vue';
import { useContest } from '../../stores/contest.ts';
import { useClockChange } from './clock.ts';

const contest = useContest();
const now = useNow();
const clock = computed(() => contest.overview.settings.clock);
const phase = computed(() => phaseAt(clock.value, now.value));
const isFrozen = computed(
  () => clock.value !== null && contestTime(clock.value, now.value) >= (freezeTime(clock.value) ?? Infinity),
);

const changeClock = useClockChange();
const change = useAction((_, change: ClockAction) => changeClock(change));

const items = computed((): MenuItem[] => [
  ...[5, 15, 30].map((minutes) => ({
    label: `Extend by ${minutes} minutes`,
    icon: Plus,
    run: () => change.run({ action: 'extend', byMs: minutes * minuteMs }),
  })),
  clock.value?.thawed
    ? { label: 'Freeze again', icon: Snowflake, divided: true, run: () => change.run({ action: 'freeze' }) }
    : {
        label: 'Lift the freeze',
        icon: Sun,
        divided: true,
        disabled: !isFrozen.value,
        run: () => change.run({ action: 'thaw' }),
      },
  {
    label: 'End now',
    icon: Square,
    danger: true,
    disabled: ['before', 'ended'].includes(phase.value),
    run: () => change.run({ action: 'end' }),
  },
]);
</script>

<template>
  <div v-if="clock" class="row nowrap controls">
    <ContestClock :clock :now />
    <AppBadge v-if="isFrozen" tone="info" :icon="Snowflake" title="The public leaderboard is frozen">Frozen</AppBadge>
    <template v-if="!contest.overview.readOnly">
      <AppButton v-if="phase === 'before'" :icon="Play" size="sm" @click="change.run({ action: 'start' })"
        >Start now</AppButton
      >
      <AppButton v-if="phase === 'paused'" :icon="Play" size="sm" @click="change.run({ action: 'resume' })"
        >Resume</AppButton
      >
      <IconButton
        v-if="phase === 'running'"
        :icon="Pause"
        label="Pause the clock"
        @click="change.run({ action: 'pause' })"
      />
      <AppMenu label="Change the clock" :icon="AlarmClockPlus" compact :items />
    </template>
  </div>
</template>

<style scoped>
.controls {
  flex: none;
  gap: 6px;
}
</style>
