import { usePreferredDark } from '@vueuse/core';
import type { Ref } from 'vue';

/** The present value of a token such as `--text`, for a canvas, which cannot read CSS variables. */
export function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name).trim();
}

/** Whoever draws with `token` draws again when `dark` changes. */
export function useTheme(): { dark: Readonly<Ref<boolean>>; token: typeof token } {
  return { dark: usePreferredDark(), token };
}

/** The token of the nth line or agent in a picture. */
export function seriesToken(index: number): string {
  return `--series-${(index % 8) + 1}`;
}
