// Making a format costs far more than using one.
const formats: Intl.NumberFormat[] = [];

/** What Intl writes, which takes 20 ms to start. It too rounds the shortest decimal that reads back as the value. */
function plainNumber(value: number, decimals: number): string {
  const [whole, fraction = ''] = String(value).split('.');
  const units = Number(whole + fraction.slice(0, decimals).padEnd(decimals, '0')) + Number(fraction[decimals] >= '5');
  const digits = String(units).padStart(decimals + 1, '0');
  const point = digits.length - decimals;
  return `${digits.slice(0, point).replace(/\B(?=(\d{3})+$)/g, ',')}.${digits.slice(point)}`.replace(/\.?0*$/, '');
}

/** Numbers as the product shows them, the same in the window, the terminal and exported pages. */
export function formatNumber(value: number, decimals = 0): string {
  if (decimals <= 6 && (Object.is(value, 0) || (value >= 1e-6 && value < 1e9))) return plainNumber(value, decimals);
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

/** "2 s", "1 s + 20 ms a turn". */
export function formatCpuLimit({ cpuMs, cpuPerTurnMs }: { cpuMs: number; cpuPerTurnMs?: number }): string {
  return formatMs(cpuMs) + (cpuPerTurnMs ? ` + ${formatMs(cpuPerTurnMs)} a turn` : '');
}

/** "1 question", "3,400 questions". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatNumber(count)} ${count === 1 ? singular : plural}`;
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? path;
}
