<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ShownGame } from '../../src-shared/contract/contest-ladder.ts';
import type { Report } from '../../src-shared/contract/site-types.ts';
import { counted } from '../../src-shared/format.ts';
import AppCard from '../components/AppCard.vue';
import AppNotice from '../components/AppNotice.vue';
import PageStepper from '../components/PageStepper.vue';
import GameList from '../ratings/GameList.vue';
import { whichGames, withStage } from './games.ts';

/** How a submission stands in a game of several players, and its games. */
const { report, trials } = defineProps<{ report: Report; trials: boolean }>();
defineEmits<{ watch: [game: ShownGame] }>();

const limit = 10;
const offset = ref(0);
const games = computed(() => report.games ?? []);
const standing = computed(() => {
  const { bot, verdict, counts, overridden } = report;
  if (!bot || !verdict || verdict === 'JE' || !counts || overridden) return '';
  if (bot.state === 'replaced') return 'A later submission has taken this bot’s place.';
  if (bot.state === 'out')
    return verdict === 'AC'
      ? 'This bot does not play, since its team is disqualified.'
      : 'This bot did not pass its check, so it does not play. The team’s last bot that did stays on the ladder.';
  const meaning = 'Its points are the share of wins that it can expect against the other teams.';
  return `This bot is on the ladder. ${meaning}${bot.provisional ? ' They are provisional: a final round robin on fresh fields decides.' : ''}`;
});
const note = computed(() => {
  const { bot } = report;
  if (bot?.state !== 'playing') return '';
  const mayTry = trials && bot.alone && bot.freeze !== 'ended';
  return whichGames(bot) + (mayTry ? ' A trial run on the Submit page gives it a game.' : '');
});
const subtitle = computed(() => {
  const total = report.bot?.games ?? 0;
  return total > games.value.length ? `The newest ${games.value.length} of ${counted(total, 'game')}` : 'Newest first';
});
</script>

<template>
  <AppNotice v-if="standing" :tone="report.bot?.state === 'out' ? 'warn' : undefined"
    >{{ standing }}
    <div v-if="note">{{ note }}</div></AppNotice
  >
  <AppCard
    v-if="games.length > 0 || (report.bot?.state === 'playing' && !report.bot.alone)"
    title="Games"
    :subtitle
    flush
  >
    <template #actions><PageStepper v-model="offset" :total="games.length" :limit /></template>
    <GameList
      :games="games.slice(offset, offset + limit).map(withStage)"
      :own="report.teamName"
      @watch="$emit('watch', $event)"
    />
  </AppCard>
</template>
