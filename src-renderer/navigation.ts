import { Gamepad2, House, Package, Scale, Server, Stethoscope } from '@lucide/vue';
import { defineAsyncComponent, type Component } from 'vue';

export interface Destination {
  label: string;
  to: string;
  icon: Component;
}

/** The sidebar, from the top. */
export const navigation: Destination[] = [
  { label: 'Home', to: '/', icon: House },
  { label: 'Compare', to: '/compare', icon: Scale },
  { label: 'Packages', to: '/packages', icon: Package },
  { label: 'Play it yourself', to: '/play', icon: Gamepad2 },
  { label: 'Machines', to: '/machines', icon: Server },
  { label: 'Doctor', to: '/doctor', icon: Stethoscope },
  // One line for each.
];

/** The tabs of a contest, from the left. `to` is a path of `contestRoutes`. One that `judges` needs a problem with tests. */
export const contestTabs: (Omit<Destination, 'icon'> & { judges?: boolean })[] = [
  { label: 'Leaderboard', to: 'leaderboard' },
  { label: 'Submissions', to: 'submissions' },
  { label: 'Runs', to: 'runs', judges: true },
  { label: 'Problems', to: 'problems' },
  { label: 'Teams', to: 'teams' },
  { label: 'Site', to: 'site' },
  { label: 'Collect', to: 'collect', judges: true },
  { label: 'Judging', to: 'judging', judges: true },
  { label: 'Log', to: 'log' },
  { label: 'Set-up', to: 'settings' },
];

/** The cards of the Settings screen, from the top. Each component is an AppCard. */
export const settingsSections: Component[] = [
  defineAsyncComponent(() => import('./views/settings/AppearanceSection.vue')),
  defineAsyncComponent(() => import('./views/settings/LanguagesSection.vue')),
  defineAsyncComponent(() => import('./views/settings/CompareCacheSection.vue')),
  // One line for each.
];
