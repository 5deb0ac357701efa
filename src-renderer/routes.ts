import type { RouteRecordRaw } from 'vue-router';

export const routes: RouteRecordRaw[] = [
  { path: '/', component: () => import('./views/HomeView.vue') },
  { path: '/replay', component: () => import('./views/replays/ReplayView.vue') },
  { path: '/play/:game?', component: () => import('./views/replays/PlayView.vue'), props: true },
  { path: '/settings', component: () => import('./views/SettingsView.vue') },
  { path: '/:unknown(.*)', redirect: '/' },
];
