<script setup lang="ts">
import { BookOpen, ListChecks, LogIn, LogOut, MessagesSquare, Send, Trophy, UserRound, X } from '@lucide/vue';
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { counted } from '../../../src-shared/format.ts';
import AppButton from '../../components/AppButton.vue';
import AppMenu from '../../components/AppMenu.vue';
import AppNotice from '../../components/AppNotice.vue';
import IconButton from '../../components/IconButton.vue';
import LoadingState from '../../components/LoadingState.vue';
import { useAction } from '../../composables/async.ts';
import { confirm } from '../../composables/confirm.ts';
import ContestClock from '../../leaderboard/ContestClock.vue';
import SiteFrame from '../../site/SiteFrame.vue';
import type { SiteTab } from '../../site/tab.ts';
import { client } from './client.ts';
import CountdownView from './CountdownView.vue';
import { forgetDrafts } from './draft.ts';
import { live, online, reconnect, useHostNow } from './live.ts';
import { markRead, unread, useVerdictToasts } from './news.ts';
import { discard, outbox } from './outbox.ts';
import OutboxBanner from './OutboxBanner.vue';
import SignInView from './SignInView.vue';

const route = useRoute();
const now = useHostNow();
useVerdictToasts();

const leaderboard = { label: 'Leaderboard', to: '/leaderboard', icon: Trophy };
const tabs = computed((): SiteTab[] =>
  live.team
    ? [
        { label: 'Problems', to: '/problems', icon: BookOpen },
        { label: 'Submit', to: '/submit', icon: Send },
        { label: 'Results', to: '/results', icon: ListChecks },
        leaderboard,
        { label: 'Messages', to: '/messages', icon: MessagesSquare, count: unread.value.length },
      ]
    : [{ label: 'Sign in', to: '/join', icon: LogIn }, leaderboard],
);

const signOut = useAction(async () => {
  const unsent = outbox.value;
  const text = `${counted(unsent.length, 'upload')} of yours did not reach the host. Signing out discards what is unsent.`;
  if (unsent.length > 0 && !(await confirm({ title: 'Sign out?', text, action: 'Sign out', danger: true }))) return;
  await client.signOut();
  await Promise.all(unsent.map(({ token }) => discard(token)));
  forgetDrafts();
  reconnect();
});
const menu = computed(() => [{ label: `Sign out ${live.team?.name}`, icon: LogOut, run: () => signOut.run() }]);
</script>

<template>
  <SiteFrame :name="live.lobby?.name ?? 'Tiltyard'" :tabs>
    <template #aside>
      <ContestClock v-if="live.lobby?.clock" :clock="live.lobby.clock" :now />
      <template v-if="live.team">
        <span class="row nowrap team"
          ><UserRound :size="15" /><bdi class="truncate">{{ live.team.name }}</bdi></span
        >
        <AppMenu label="Account" :items="menu" />
      </template>
    </template>
    <template #banner>
      <AppNotice v-if="!online" class="banner" tone="warn" title="The host cannot be reached."
        >This page connects again by itself.</AppNotice
      >
      <AppNotice v-else-if="unread.length > 0 && route.path !== '/messages'" class="banner" title="From the jury:">
        <span class="said">{{ unread[0].answer }}</span>
        <template #actions>
          <AppButton size="sm" to="/messages">Read</AppButton>
          <IconButton size="sm" :icon="X" label="Mark as read" @click="markRead" />
        </template>
      </AppNotice>
      <OutboxBanner />
    </template>
    <LoadingState v-if="!live.lobby && route.meta.team && online" label="Connecting…" />
    <SignInView v-else-if="route.meta.team && !live.team" :lobby="live.lobby" />
    <CountdownView v-else-if="route.meta.started && live.lobby && !live.lobby.started" :lobby="live.lobby" />
    <RouterView v-else v-slot="{ Component }">
      <component
        :is="Component"
        v-if="live.lobby || route.path.startsWith('/join')"
        :key="route.path"
        :lobby="live.lobby"
      />
    </RouterView>
  </SiteFrame>
</template>

<style scoped>
.team {
  gap: 6px;
  max-width: 180px;
  margin-left: 6px;
  color: var(--text-2);
  font-weight: 540;
}
.banner {
  flex: none;
  padding-inline: 20px;
  border-radius: 0;
}
.said {
  display: inline-block;
  max-width: 100%;
  overflow: hidden;
  white-space: nowrap;
  text-overflow: ellipsis;
  vertical-align: bottom;
}
@media (width < 600px) {
  .team {
    display: none;
  }
}
</style>
