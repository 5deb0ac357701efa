import type { Component } from 'vue';

export interface SiteTab {
  label: string;
  to: string;
  icon: Component;
  /** How many things there are new. */
  count?: number;
}
