import { _electron, type Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { appRoot } from '../../src-main/platform/paths.ts';
import { formatNumber } from '../../src-shared/format.ts';
import { bigContest } from '../big-contest.ts';
import { median, type Suite } from '../report.ts';

const teams = 1000;
const submissions = 50_000;
/** A pass over the whole table takes this many frames: ten seconds, and a hundred rows a second. */
const frames = 600;
const passes = 3;
const board = '[role=table][aria-label=Leaderboard]';

/** On Linux the window gets a display of its own, which nothing can cover. */
async function ownDisplay(): Promise<{ env: Record<string, string>; stop(): void }> {
  if (process.platform !== 'linux') return { env: {}, stop() {} };
  const server = spawn('Xvfb', ['-displayfd', '3', '-screen', '0', '1920x1200x24'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  await once(server, 'spawn');
  const [number] = await once(server.stdio[3] as Readable, 'data');
  return { env: { DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: '' }, stop: () => server.kill() };
}

/** Frames a second, while the script runs once in each frame with `share` going from 0 to 1. */
function frameRate(page: Page, script: string): Promise<number> {
  return page.evaluate(`(async () => {
    const board = document.querySelector('${board}');
    const nextFrame = () => new Promise(requestAnimationFrame);
    const start = await nextFrame();
    let end = start;
    for (let frame = 1; frame <= ${frames}; frame++) {
      const share = frame / ${frames};
      ${script};
      end = await nextFrame();
    }
    return ${frames} * 1000 / (end - start);
  })()`);
}

async function emptyRate(page: Page): Promise<number> {
  await page.evaluate(`document.body.style.visibility = 'hidden'`);
  const rate = await frameRate(page, '');
  await page.evaluate(`document.body.style.visibility = ''`);
  return rate;
}

async function scrollingRate(page: Page): Promise<number> {
  const rate = await frameRate(page, 'board.scrollTop = share * (board.scrollHeight - board.clientHeight)');
  // It counts only if the rows were really there.
  await page.locator(`${board} [aria-rowindex="${teams + 1}"]`).waitFor();
  return rate;
}

const suite: Suite = async (bench) => {
  const file = bigContest(join(bench.scratch, 'big.tiltyard'), teams, submissions);
  const display = await ownDisplay();
  const inherited = Object.entries(process.env).filter(([name]) => name !== 'ELECTRON_RUN_AS_NODE');
  try {
    const app = await _electron.launch({
      executablePath: process.execPath,
      args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), appRoot, file],
      env: { ...(Object.fromEntries(inherited) as Record<string, string>), ...display.env },
    });
    try {
      const page = await app.firstWindow();
      await page.locator(board).waitFor({ timeout: 120_000 });
      const empty = await emptyRate(page);
      const rates = [];
      for (let pass = 0; pass < passes; pass++) rates.push(await scrollingRate(page));
      const detail = `${formatNumber(median(rates), 1)} and ${formatNumber(empty, 1)} frames a second`;
      bench.check(
        'frame rate scrolling 1,000 teams, over that of an empty page',
        median(rates) / empty,
        { atLeast: 0.98 },
        detail,
      );
    } finally {
      await app.close();
    }
  } finally {
    display.stop();
  }
};

export default suite;
