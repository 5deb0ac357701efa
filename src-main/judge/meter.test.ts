// Needs Linux: its programs are made of Linux's system calls.
import { describe, expect, test } from 'vitest';
import { cyclesGame } from '../../src-shared/games/cycles/index.ts';
import { playGame } from '../problems/tasks/game.ts';
import { chooseBackend } from './backends/index.ts';
import { Meter } from './meter.ts';
import { Seat } from './seat.ts';
import { fixture, runnableOf } from './testing/zoo.ts';

// Two riders of fixtures/rider.c fill their halves of it, and crash into each other in round 12.
const field = cyclesGame.parseTest(['6 4 2', '0.....', '......', '......', '.....1']);
// A virtual machine that stalls can bill a process 100 ms that it never had, so each has more than that to spare.
const limits = { cpuMs: 300, cpuPerTurnMs: 30, memoryMb: 64 };

test.each([
  [1, 330],
  [10, 600],
])('a line of turn %i counts with %i ms used, and not with one more', (turns, limitMs) => {
  const outcome = (cpuMs: number) => {
    const meter = Meter.of(Object.assign(new Seat(0, 0), { turns }), limits, 10)!;
    meter.hold(Buffer.from('U\n'), 5);
    const line = meter.release({ at: 6, cpuMs, otherwiseSound: true, lastSound: { at: 0, unreadBytes: 0 } });
    return [line.toString(), meter.judged({ cpuMs, exceeded: null } as never).exceeded];
  };
  expect(outcome(limitMs)).toEqual(['U\n', null]);
  expect(outcome(limitMs + 1)).toEqual(['', 'cpu']);
});

describe.each([false, true])('a CPU limit that grows by turn (portable: %s)', (portable) => {
  async function play(...acts: string[]) {
    const players = acts.map((act) => runnableOf([fixture('rider.c'), ...act.split(' ')]));
    const seating = { game: cyclesGame as never, test: field, players, limits, record: true };
    return (await playGame(seating, await chooseBackend(portable))).players;
  }
  const draws = { verdict: 'AC', rank: 1, points: 50 };
  const wins = { verdict: 'AC', rank: 1, points: 100 };
  const loses = (verdict: string, words: string) => ({ verdict, rank: 2, message: expect.stringContaining(words) });

  test.each([
    ['what was not used carries over', 'think 10 470'],
    ['all of it may be used as it comes', 'steady 0 44'],
    ['what it does after its last move does not count', 'after 12'],
  ])('%s', async (_, act) => {
    expect(await play('nap 0 15', act)).toMatchObject([draws, draws]);
  });

  // While its rival dozes in round 1, each goes past that round's limit.
  test.each([
    ['moves that are written ahead buy time that others take their turns in', 'ahead 11 500'],
    ['a program that never reads is paused, and not stopped, when it is ahead of its time', 'blind 0 40'],
  ])('%s', async (_, act) => {
    expect(await play('doze 1 900', act)).toMatchObject([draws, draws]);
  });

  test.each([
    // By round 1 it has used 200 of 330 ms, and by round 2 400 of 360.
    ['steady 0 200', 'TLE', 'CPU limit of 360 ms in round 2.'],
    ['think 5 480', 'TLE', 'CPU limit of 450 ms in round 5.'],
    ['think 5 20000', 'TLE', 'CPU limit of 450 ms in round 5.'],
    ['ahead 9 20000', 'TLE', 'CPU limit of 570 ms in round 9.'],
    ['after 4', 'TLE', 'CPU limit of 450 ms in round 5.'],
    ['grow 10 70', 'MLE', 'in round 10.'],
    ['crash 7', 'RTE', 'in round 7 '],
    ['exit 7', 'WA', 'in round 7,'],
  ])('%s is %s in the same round, against a quick rival and a slow one', async (act, verdict, words) => {
    expect(await play(act, 'none')).toMatchObject([loses(verdict, words), wins]);
    expect(await play('nap 0 15', act)).toMatchObject([wins, loses(verdict, words)]);
  });

  test('a rival that burns time in many threads takes none from a player that needs most of its own', async () => {
    const [own, rival] = await play('think 2 230', 'threads 1 40');
    expect([own, rival]).toMatchObject([wins, loses('TLE', 'CPU limit of 360 ms in round 2.')]);
    expect(own.endings[0].cpuMs).toBeLessThan(360);
  });

  test('two that fail in one round draw', async () => {
    expect(await play('think 3 20000', 'crash 3')).toMatchObject([
      { verdict: 'TLE', rank: 1 },
      { verdict: 'RTE', rank: 1 },
    ]);
  });

  test('the wall-clock limit grows with it', async () => {
    expect(await play('none', 'sleep 5')).toMatchObject([wins, loses('ILE', 'limit of 1.9 s in round 5,')]);
  });
});
