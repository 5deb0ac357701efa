// Making a format costs far more than using one.
const formats: Intl.NumberFormat[] = [];

/** Numbers as the product shows them, the same in the window, the terminal and exported pages. */
export function formatNumber(value: number, decimals = 0): string {
  return (formats[decimals] ??= new Intl.NumberFormat('en-US', { maximumFractionDigits: decimals })).format(value);
}

export function formatPoints(points: number): string {
  return formatNumber(points, 2);
}

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'KB', 'MB', 'GB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(1, bytes)) / 10));
  const value = bytes / 1024 ** power;
  return `${formatNumber(value, value < 100 ? 1 : 0)} ${units[power]}`;
}

export function formatMs(ms: number): string {
  return ms < 1000 ? `${formatNumber(ms, ms < 10 ? 1 : 0)} ms` : `${formatNumber(ms / 1000, 2)} s`;
}

/** "1 question", "3,400 questions". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}
