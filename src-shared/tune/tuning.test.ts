import { expect, test } from 'vitest';
import { Random } from '../games/random.ts';
import { confirmationOf, confirmationSentence } from './confirm.ts';
import { parseKnobs, type Settings } from './knobs.ts';
import type { Outcome } from './round.ts';
import { type Tuning, tuning, type TuningPlan } from './tuning.ts';

type Program = (settings: Settings, test: number) => Outcome;

async function tuned(knobs: string[], program: Program, plan: Partial<TuningPlan> = {}, wait?: () => Promise<unknown>) {
  const runs: { settings: Settings | null; test: number }[] = [];
  const usual = { better: 'higher', seed: 's', budget: 200, tests: Infinity, slots: () => 2, compiles: false } as const;
  let [last, running, mostRunning] = [undefined as Tuning | undefined, 0, 0];
  async function play(settings: Settings | null, test: number) {
    runs.push({ settings, test });
    // The confirmation starts all its runs at once, which would prove nothing.
    if (++running > mostRunning && last?.stage === 'search') mostRunning = running;
    await wait?.();
    running--;
    return program(settings ?? { X: 90 }, test);
  }
  for await (const step of tuning({ ...usual, knobs: parseKnobs(knobs), ...plan }, play)) last = step;
  return { ...last!, best: last!.leaders[0]?.settings, runs, mostRunning };
}

/** Least at X = 37, with a little luck. */
const miss = ({ X }: Settings, test: number) => ((+X - 37) / 50) ** 2 + 0.03 * new Random(`${X} ${test}`).fraction();
const size = (test: number) => 10 ** (test % 4);
const hill: Program = (settings, test) => size(test) * Math.exp(-miss(settings, test));

test.each<[string, TuningPlan['better'], Program]>([
  ['high scores on tests of all sizes', 'higher', hill],
  ['low costs', 'lower', (settings, test) => size(test) * (1 + miss(settings, test))],
  ['negative scores', 'higher', (settings, test) => -size(test) * (1 + miss(settings, test))],
  ['scores of both signs', 'higher', (settings, test) => 0.5 - miss(settings, test)],
  ['costs that reach 0', 'lower', (settings, test) => Math.floor(30 * miss(settings, test))],
])('it finds and confirms the best for %s', async (_, better, program) => {
  const { best, confirmation, runs, effects } = await tuned(['X=0..100'], program, { better });
  expect(Math.abs(+best.X - 37)).toBeLessThan(7);
  const { result, low, ratio, high } = confirmation!;
  expect(result).toBe('gain');
  expect(better === 'higher' ? low! > 1 : high! < 1).toBe(true);
  expect([low, ratio, high]).toEqual([low!, ratio!, high!].sort((a, b) => a - b));
  expect(runs.length).toBeLessThanOrEqual(200);
  expect(runs.length).toBeGreaterThan(180);
  expect(effects[0].clear).toBe(true);
  expect(Math.sign(effects[0].worst)).toBe(better === 'higher' ? -1 : 1);
});

test('a listed knob is tuned too, and one that does nothing is found out', async () => {
  const program: Program = (settings, test) => Number(hill(settings, test)) * (settings.MODE === 'b' ? 1.2 : 1);
  const { best, idle, effects } = await tuned(['X=0..100', 'MODE=a,b,c', 'IDLE=0.0..1.0'], program);
  expect([best.MODE, idle]).toEqual(['b', ['IDLE']]);
  expect(effects.map(({ clear }) => clear)).toEqual([true, true, false]);
});

test('candidates that fail or do not compile are dropped early, and never win', async () => {
  const program: Program = ({ X }, test) => (+X > 94 ? 'broken' : +X > 60 ? 'failed' : size(test) * (100 + +X));
  const { best, runs, confirmation, untunedFails } = await tuned(['X=0..100'], program, { budget: 400 });
  expect(best.X).toBeGreaterThan(54);
  expect(best.X).toBeLessThanOrEqual(60);
  expect(runs.filter(({ settings }) => Number(settings?.X) > 60).length).toBeLessThan(100);
  expect([untunedFails, confirmation]).toMatchObject([true, { result: 'gain', untunedFailed: 40, ratio: null }]);
  expect((await tuned(['X=0..100'], () => 'failed')).leaders).toEqual([]);
});

test('a hopeless candidate plays far fewer tests than a close one', async () => {
  const program: Program = ({ M }, test) => (M === 'bad' ? 1 : 2) + 0.01 * new Random(`${M} ${test}`).fraction();
  const { runs } = await tuned(['M=a,b,bad'], program);
  const count = (value: string) => runs.filter(({ settings }) => settings?.M === value).length;
  expect(count('bad')).toBeLessThan(Math.min(count('a'), count('b')) / 2);
});

test.each([1, 2, 5, 30, Infinity])(
  'of %d tests, the confirmation has its own, and no run is played twice',
  async (tests) => {
    const { runs, heldBack, best, confirmation, leaders } = await tuned(['X=0..100'], hill, { tests, budget: 100 });
    expect(heldBack).toBe(Math.min(10, Math.floor(tests / 2)));
    expect(confirmation?.tests ?? 0).toBe(heldBack);
    const held = new Set(runs.filter(({ settings }) => !settings).map(({ test }) => test));
    const onHeld = runs.filter(({ settings, test }) => settings && held.has(test));
    expect(onHeld.map(({ settings }) => settings)).toEqual(Array(heldBack).fill(best));
    expect(new Set(runs.map((run) => JSON.stringify(run))).size).toBe(runs.length);
    expect(runs.length).toBeLessThanOrEqual(100);
    expect(leaders[0].tests).toBeLessThanOrEqual(tests - heldBack);
    expect(Math.max(...runs.map(({ test }) => test))).toBeLessThan(tests);
  },
);

test.each([10, 11, 17, 40])('a budget of %d is kept, with many knobs', async (budget) => {
  const { runs, confirmation } = await tuned(['X=0..100', ...'ABCDEFG'.split('').map((name) => `${name}=1..9`)], hill, {
    budget,
  });
  expect(runs.length).toBeLessThanOrEqual(budget);
  expect(confirmation).not.toBeNull();
});

test('many slots are kept busy, and the order in which runs end changes nothing', async () => {
  const random = new Random('delays');
  async function dawdle() {
    for (let turns = random.below(40); turns > 0; turns--) await Promise.resolve();
  }
  const plan = { slots: () => 16, budget: 250 };
  const [prompt, slow] = [await tuned(['X=0..100'], hill, plan), await tuned(['X=0..100'], hill, plan, dawdle)];
  const played = ({ runs }: typeof slow) => runs.map((run) => JSON.stringify(run)).sort();
  expect(played(slow)).toEqual(played(prompt));
  expect(slow.leaders).toEqual(prompt.leaders);
  expect(slow.mostRunning).toBeGreaterThanOrEqual(16);
});

test('a knob that only changes the luck is seldom called a gain', async () => {
  let claims = 0;
  for (let seed = 0; seed < 400; seed++) {
    const luck: Program = ({ X }, test) => 1 + new Random(`${seed} ${X} ${test}`).fraction();
    const { confirmation } = await tuned(['X=0..80'], luck, { seed: String(seed), budget: 15 });
    if (confirmation?.result === 'gain') claims++;
  }
  expect(claims).toBeLessThanOrEqual(20);
});

test('no score makes up for a failure, and a ratio to 0 is not made up', () => {
  const better = Array.from({ length: 20 }, (_, test): [Outcome, Outcome] => [100, 110 + (test % 2)]);
  expect(confirmationOf(better, 'higher')).toMatchObject({ result: 'gain', ratio: expect.closeTo(1.105, 3) });
  expect(confirmationOf(better, 'lower').result).toBe('loss');
  const flawed = confirmationOf([...better, [100, 'failed'], ['void', 1]], 'higher');
  expect(flawed).toMatchObject({ result: 'unclear', tests: 21, compared: 20, bestFailed: 1 });
  expect(confirmationSentence(flawed, 'score')).toMatch(/fail 1 that the untuned .* where both win, .* by \+10\.5%/);
  const fromZero = confirmationOf(
    better.map(([, best]) => [0, best]),
    'higher',
  );
  expect(fromZero).toMatchObject({ result: 'gain', ratio: null, low: null });
  expect(confirmationSentence(fromZero, 'score')).toContain('from a mean of 0 to 110.5');
});

test('shares of wins are confirmed by their difference, where their ratios would name the one that wins less', () => {
  const pairs = Array.from({ length: 400 }, (_, test): [Outcome, Outcome] => (test % 2 ? [100, 62.5] : [12.5, 25]));
  expect(confirmationOf(pairs, 'higher').result).toBe('gain');
  const confirmation = confirmationOf(pairs, 'higher', true);
  expect(confirmation).toMatchObject({ result: 'loss', lead: { mean: expect.closeTo(-0.125) } });
  expect(confirmationSentence(confirmation, 'share of wins')).toContain('by −12.5 percentage points (−15 to −10)');
});

test('a search for wins counts two draws as one win, and gives its effects in percentage points', async () => {
  const program: Program = ({ M }, test) => (M === 'bold' ? [100, 0, 100, 100, 0, 100, 0][test % 7] : 50);
  const { best, effects } = await tuned(['M=timid,bold'], program, { areShares: true, budget: 1000 });
  expect([best.M, effects[0].unit]).toEqual(['bold', 'score']);
  expect(Math.abs(effects[0].worst + (400 / 7 - 50))).toBeLessThan(2);
});
