import { expect, test } from 'vitest';
import type { PlayedGame } from '../ratings/game.ts';
import { lineUps, runIn } from './line-ups.ts';
import { faultLines, scoreTable } from './match-report.ts';
import { buildReport } from './report.ts';
import { setupFor } from './testing/made-up.ts';

test('with three seats, results and faults are counted by games, and the share by rivals', () => {
  // Who sits where is 010 100 001 101 011 110. A rank of 3 is for a crash.
  const ranks = ['313', '133', '112', '112', '213', '331'];
  const games = lineUps(2, 0, 3).map((bots, game): PlayedGame<number> => {
    const players = bots.map((bot, seat) => {
      const rank = Number(ranks[game][seat]);
      const verdict = rank === 3 ? ('RTE' as const) : ('AC' as const);
      return { bot, rank, verdict, message: 'crash', cpuMs: 1, wallMs: 1, memoryKb: 1 };
    });
    return { test: 't', players, isolated: true, key: '', cached: false };
  });
  const rows = [{ test: 't', parameters: {}, games, runs: [runIn(games, 0), runIn(games, 1)] }];
  const report = buildReport({ setup: { ...setupFor(2), match: { players: 3, opponents: [] } }, rows, stopped: null });
  expect(scoreTable(report).rows.map((row) => row.slice(1, 5))).toEqual([
    ['54%', '6', '2–1–3', '2'],
    ['46%', '6', '3–1–2', '2'],
  ]);
  expect(faultLines(report)[0]).toContain('in 2 of 6 games');
});
