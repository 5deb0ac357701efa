import type { RouteRecordRaw } from 'vue-router';

export const routes: RouteRecordRaw[] = [
  { path: '/', component: () => import('./views/HomeView.vue') },
  { path: '/settings', component: () => import('./views/SettingsView.vue') },
  { path: '/:unknown(.*)', redirect: '/' },
];
