<script setup lang="ts">
import { Radio, Settings, Trophy } from '@lucide/vue';
import AppLogo from '../components/AppLogo.vue';
import { navigation } from '../navigation.ts';
import { contestLink } from '../links.ts';
import { useContests } from '../stores/contests.ts';
import { useRedisAlarm } from '../views/machines/redis-alarm.ts';
import SidebarLink from './SidebarLink.vue';

const contests = useContests();
// Here, because the sidebar is on every screen, and is made anew when the service is.
useRedisAlarm();
</script>

<template>
  <nav class="sidebar" aria-label="Main">
    <div class="brand"><AppLogo :size="26" /><span>Tiltyard</span></div>
    <SidebarLink v-for="destination in navigation" :key="destination.to" v-bind="destination" />
    <div v-if="contests.all.size > 0" class="heading muted small">Open contests</div>
    <SidebarLink
      v-for="[file, contest] in contests.all"
      :key="file"
      :label="contest.overview.settings.name"
      :to="contestLink(file)"
      :icon="contests.isLive(contest) ? Radio : Trophy"
    />
    <div class="grow" />
    <SidebarLink label="Settings" to="/settings" :icon="Settings" />
  </nav>
</template>

<style scoped>
.sidebar {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 2px;
  width: 200px;
  padding: 14px 10px 10px;
  overflow-y: auto;
  background: var(--surface-2);
  border-right: 1px solid var(--border);
  user-select: none;
}
.heading {
  padding: 18px 10px 4px;
  font-weight: 550;
}
.brand {
  display: flex;
  gap: 9px;
  align-items: center;
  padding: 4px 6px 16px;
  font-size: 16px;
  font-weight: 680;
  letter-spacing: -0.02em;
}
@media (width < 1020px) {
  .sidebar {
    width: 57px;
  }
  .brand {
    padding-inline: 5px;
  }
  .brand span {
    display: none;
  }
  .heading {
    height: 0;
    margin: 10px 4px;
    padding: 0;
    overflow: hidden;
    border-top: 1px solid var(--border-strong);
  }
}
</style>
