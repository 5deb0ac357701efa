/** A contest, or the screen at `below` inside it. */
export function contestLink(file: string, below = ''): string {
  return `/contest/${encodeURIComponent(file)}${below && `/${below}`}`;
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
