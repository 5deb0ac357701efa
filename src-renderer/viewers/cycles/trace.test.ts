import { expect, test } from 'vitest';
import { cyclesGame } from '../../../src-shared/games/cycles/index.ts';
import { Random } from '../../../src-shared/games/random.ts';
import { placeOf } from '../../../src-shared/replay/players.ts';
import { shareable } from '../../../src-shared/replay/share.ts';
import { captionOf, isWrongStep, openRun } from '../../player/run.ts';
import { faultMarks, timelineOf } from '../../player/timeline.ts';
import { playByHand } from '../../views/replays/by-hand.ts';
import { lightPalette as palette } from '../palette.ts';
import { matchRun } from '../testing/runs.ts';
import { cyclesViewer } from './index.ts';
import { CyclesTrace } from './trace.ts';

function opened(rows: string, moves: string) {
  const lines = rows.split(' ');
  const field = cyclesGame.parseTest([`${lines[0].length} ${lines.length} ${rows.match(/\d/g)!.length}`, ...lines]);
  const run = openRun(matchRun(cyclesGame, field, [...moves.replaceAll(' ', '')]));
  const caption = (step: number) => captionOf(run, { step, palette, secret: true, agent: null });
  return { run, caption, trace: new CyclesTrace(field, run) };
}

test('ground goes to whoever reaches it first, and the game turns when the winner leads for good', () => {
  const { trace, caption, run } = opened('0.... ..... ....1', 'DL RU UR RU LL');
  expect(trace.counts.slice(0, 2)).toEqual([
    [5, 5],
    [3, 5],
  ]);
  expect(trace.winners).toEqual([1]);
  const leads = trace.counts.map(([own, other]) => other > own);
  expect(leads.slice(trace.turnedIn! - 1, -1)).toEqual([false, ...Array(trace.rounds - trace.turnedIn!).fill(true)]);
  expect(caption(run.story!.turningPoint!)).toMatch(/^(The game turns|Out:)/);
  expect(caption(10)).toBe('Out: a, into a trail. Victory for b.');
});

test('a draw has no turn', () => {
  const { trace, caption } = opened('0.1 ...', 'RL');
  expect([trace.turnedIn, trace.winners]).toEqual([null, [0, 1]]);
  expect(caption(2)).toBe('Out: a, into another rider. Out: b, into another rider. A draw.');
});

test.each([
  ['the first seat in round 1', '!RR RR !D', [1, 3, Infinity], [0, 4, null]],
  ['the last seat, in mid-game', 'RRR RR! RR R!', [4, 4, 2], [null, 7, 3]],
  ['all at once', '!!!', [1, 1, 1], [0, 0, 0]],
])('faults leave no line, and still fall in their round: %s', (_, moves, outIn, faults) => {
  const { trace, run } = opened('0... 1... 2... ....', moves);
  expect(trace.rides.map((ride) => ride.outIn)).toEqual(outIn);
  expect([trace.over, run.faults]).toEqual([true, faults]);
});

test('a wrong line is marked as its own player’s, and play goes on', () => {
  const { run, caption } = opened('0... 1... 2...', 'R?R RR RD');
  expect(faultMarks([run], timelineOf([run]))).toEqual([{ label: 'Fault of b', position: 2, tone: 'bad' }]);
  expect([1, 2, 7].map((step) => isWrongStep(run, step))).toEqual([false, true, false]);
  expect(caption(3)).toBe('Out: b, wrong answer.');
  expect([0, 1, 2].map((seat) => placeOf(run.header.players!, seat))).toEqual(['Won', '3rd', '2nd']);
});

test('the judge’s fault is no player’s', () => {
  const { header, dialogue } = opened('0..1 ....', 'RL D').run;
  const result = { ...header.result, verdict: 'JE', rank: undefined };
  const players = header.players!.map((player) => ({ ...player, result }));
  const run = openRun({ header: { ...header, result, players }, dialogue });
  expect(faultMarks([run], timelineOf([run]))).toEqual([{ label: 'Fault of the judge', position: 3, tone: 'bad' }]);
  expect(captionOf(run, { step: 3, palette, secret: true, agent: null })).not.toMatch(/Out:|Victory|draw/);
});

test('a shared match names no player’s folder', () => {
  const { run } = opened('0.1 ...', 'RL');
  run.header.players![1].program = '/home/ada/bots/b.py';
  expect(shareable(run).header.players!.map(({ program }) => program)).toEqual(['a', 'b.py']);
});

test.each(cyclesViewer.practices)('by hand against $label, the bots play on when you are out', ({ make }) => {
  const field = make(new Random('hand'));
  expect(playByHand(cyclesViewer, field, ['U'])).toMatchObject({ played: 1, outcome: null });
  const { replay, played } = playByHand(cyclesViewer, field, ['U', 'D', 'L']);
  const { players } = replay.header;
  expect([played, players![0].result.rank]).toEqual([2, players!.length]);
  const { rounds } = new CyclesTrace(field, openRun(replay));
  expect(rounds).toBeGreaterThanOrEqual(players!.length > 2 ? 10 : 2);
});
