import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { appRoot } from '../src-main/platform/paths.ts';

export interface BenchWindow {
  electron: ElectronApplication;
  page: Page;
}

/** Opens the real window, drawing without a GPU, for as long as the work takes. */
export async function inWindow<Result>(work: (window: BenchWindow) => Promise<Result>): Promise<Result> {
  const env = Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE');
  const electron = await _electron.launch({
    executablePath: process.env.TILTYARD_ELECTRON,
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), '--disable-gpu', appRoot],
    env: Object.fromEntries(env) as Record<string, string>,
    timeout: 120_000,
  });
  try {
    const page = await electron.firstWindow({ timeout: 120_000 });
    await page.locator('main').waitFor();
    return await work({ electron, page });
  } finally {
    await electron.close();
  }
}

/** In MB: the most that the page's process has ever held, and on Linux what all the app's processes have allocated now. */
export async function memoryOf({ electron }: BenchWindow): Promise<{ pagePeak: number; whole: number | null }> {
  const metrics = (await electron.evaluate(({ app }) => app.getAppMetrics())) as {
    pid: number;
    type: string;
    memory: { peakWorkingSetSize: number };
  }[];
  const peaks = metrics.filter(({ type }) => type === 'Tab').map(({ memory }) => memory.peakWorkingSetSize);
  // Proportional sizes count what processes share once in all. Code mapped from the disk is left out, since its share
  // depends on what else is running. The page's peak includes it.
  const shareOf = (pid: number): number =>
    [...readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').matchAll(/^Pss_(?:Anon|Shmem):\s+(\d+)/gm)].reduce(
      (sum, [, size]) => sum + Number(size),
      0,
    );
  const whole = process.platform === 'linux' ? metrics.reduce((sum, { pid }) => sum + shareOf(pid), 0) / 1024 : null;
  return { pagePeak: Math.max(...peaks) / 1024, whole };
}
