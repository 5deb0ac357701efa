import { shallowReactive } from 'vue';

interface ToastAction {
  label: string;
  run(): unknown;
}

export interface Toast {
  id: number;
  tone: 'good' | 'bad' | 'info';
  text: string;
  action?: ToastAction;
  at: number;
}

const mostShown = 4;
let nextId = 0;

/** OverlayHost shows them. */
export const toasts = shallowReactive<Toast[]>([]);

export function dismissToast(shown: Toast): void {
  if (toasts.includes(shown)) toasts.splice(toasts.indexOf(shown), 1);
}

/** On leaving a screen. One that has only just come is about the leaving itself. */
export function dismissErrors(): void {
  toasts.filter(({ tone, at }) => tone === 'bad' && performance.now() - at > 300).forEach(dismissToast);
}

const show =
  (tone: Toast['tone']) =>
  (text: string, action?: ToastAction): void => {
    const others = toasts.filter((other) => other.text !== text).slice(1 - mostShown);
    toasts.splice(0, toasts.length, ...others, { id: nextId++, tone, text, action, at: performance.now() });
  };

/** An error stays until it is dismissed, or its screen is left. */
export const toast = { success: show('good'), error: show('bad'), info: show('info') };
