import type { Component } from 'vue';

export type Tone = 'neutral' | 'accent' | 'good' | 'bad' | 'warn' | 'info';

export interface Option<Value> {
  value: Value;
  label: string;
  icon?: Component;
  disabled?: boolean;
}

export interface MenuItem {
  label: string;
  icon?: Component;
  danger?: boolean;
  disabled?: boolean;
  /** Draws a line above the item. */
  divided?: boolean;
  run(): unknown;
}
