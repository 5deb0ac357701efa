import { Gamepad2, House } from '@lucide/vue';
import { defineAsyncComponent, type Component } from 'vue';

export interface Destination {
  label: string;
  to: string;
  icon: Component;
}

/** The sidebar, from the top. */
export const navigation: Destination[] = [
  { label: 'Home', to: '/', icon: House },
  { label: 'Play it yourself', to: '/play', icon: Gamepad2 },
  // One line for each.
];

/** The cards of the Settings screen, from the top. Each component is an AppCard. */
export const settingsSections: Component[] = [
  defineAsyncComponent(() => import('./views/settings/AppearanceSection.vue')),
  // One line for each.
];
