export { fileName } from '../src-shared/format.ts';

/** A contest, or the screen at `below` inside it. */
export function contestLink(file: string, below = ''): string {
  return `/contest/${encodeURIComponent(file)}${below && `/${below}`}`;
}
