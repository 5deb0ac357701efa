<script setup lang="ts">
import { BookOpen, Trophy } from '@lucide/vue';
import type { StaticSite } from '../../../src-shared/static-site.ts';
import SiteFrame from '../../site/SiteFrame.vue';

const { site } = defineProps<{ site: StaticSite }>();
const tabs = [
  { label: 'Leaderboard', to: '/leaderboard', icon: Trophy },
  ...(Object.keys(site.statements).length > 0 ? [{ label: 'Problems', to: '/problems', icon: BookOpen }] : []),
];
</script>

<template>
  <SiteFrame :name="site.lobby.name" :tabs><RouterView :key="$route.path" /></SiteFrame>
</template>
