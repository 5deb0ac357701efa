<script setup lang="ts">
import { computed, markRaw } from 'vue';
import type { Lobby } from '../../../src-shared/contract/site-types.ts';
import { contestTime, freezeTime } from '../../../src-shared/standings/clock.ts';
import AsyncView from '../../components/AsyncView.vue';
import PublicLeaderboard from '../../site/PublicLeaderboard.vue';
import { client } from './client.ts';
import { live, useCued, useHostNow } from './live.ts';

const { lobby } = defineProps<{ lobby: Lobby }>();
const now = useHostNow();
const board = useCued(
  () => live.boardTag,
  async (signal) => markRaw(await client.board(undefined, { signal })),
);
const frozen = computed(
  () => !!lobby.clock && contestTime(lobby.clock, now.value) >= (freezeTime(lobby.clock) ?? Infinity),
);
</script>

<template>
  <AsyncView v-slot="{ data }" :state="board">
    <PublicLeaderboard :lobby :board="data" :frozen :team="live.team?.id" />
  </AsyncView>
</template>
