import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Agent } from '../common/agent.ts';
import { Grid } from '../common/grid.ts';
import { seededMaze, shapedMaze, shapes, smallMazes } from '../testing/mazes.ts';
import { playTeam, roundsOf } from '../testing/team.ts';
import { Chart } from './chart.ts';
import { Circuit } from './circuit.ts';
import { answersThatFit, exchangeRounds, exchangeSteps, swap } from './exchange.ts';
import { followTheCurrent } from './follow-the-current.ts';
import { Gaps } from './gaps.ts';
import { Planner } from './planner.ts';
import { Ripple } from './ripple.ts';
import { divide } from './territories.ts';

function circuitOf(chart: Chart) {
  const circuit = new Circuit(chart);
  circuit.update();
  const ripple = new Ripple(circuit);
  ripple.reset();
  const resistorOf = (door: number) => circuit.doorOf.indexOf(door);
  return { circuit, ripple, resistorOf, current: (door: number) => ripple.current(resistorOf(door)) };
}

test('a chart deduces only what is true, and a rewind forgets it', () => {
  fc.assert(
    fc.property(smallMazes(fc.constant(256)), fc.func(fc.boolean()), (maze, isAsked) => {
      const chart = new Chart(new Grid(maze.size));
      const doors = chart.grid.allDoors();
      const isOpen = (door: number) => maze.open[2 * door + 1] === 1;
      for (const door of doors) if (isAsked(door)) chart.learn(door, isOpen(door));
      chart.deduce();
      expect(chart.since(0).filter(({ door, open }) => open !== isOpen(door))).toEqual([]);
      expect(doors.filter((door) => !chart.isKnown(door) && chart.implied(door) !== null)).toEqual([]);
      chart.rewind(0);
      expect(doors.filter((door) => chart.isKnown(door) || chart.implied(door) !== null)).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

test('the current through a door is the chance that the way passes it', () => {
  // Four rooms make four mazes, and each door is on the way in two of them.
  const { current } = circuitOf(new Chart(new Grid(3)));
  for (const door of [0, 1, 2, 3]) expect(current(door)).toBeCloseTo(0.5);
});

test.each([true, false])('a ripple comes close to solving the circuit again (open: %s)', (open) => {
  const chart = new Chart(new Grid(15));
  const [door, neighbour] = [chart.grid.doorOf(27, 3), chart.grid.doorOf(28, 3)];
  const { ripple, resistorOf, current } = circuitOf(chart);
  const stale = current(neighbour);
  const reported = new Map<number, number>();
  ripple.follow(resistorOf(door), open, 2000, (resistor, value) => reported.set(resistor, value));
  chart.learn(door, open);
  const fresh = circuitOf(chart).current(neighbour);

  expect(Math.abs(current(neighbour) - fresh)).toBeLessThan(Math.abs(stale - fresh) / 4);
  expect(reported.get(resistorOf(neighbour))).toBe(current(neighbour));
  ripple.reset();
  expect(current(neighbour)).toBe(stale);
});

test('an unknown maze is narrow at its ends, and widest halfway', () => {
  const { widths } = new Gaps(circuitOf(new Chart(new Grid(41))).circuit);
  expect(widths[0]).toBeCloseTo(2, 1);
  expect(widths.at(-1)).toBeCloseTo(2, 1);
  // Forty doors cross the diagonal, with currents that are not quite equal.
  expect(widths[widths.length / 2]).toBeGreaterThan(30);
});

test.each([2, 7, 50])('%i territories get much the same weight', (agents) => {
  const sites = Array.from({ length: 10_000 }, (_, i) => ({
    x: i % 200,
    y: Math.floor(i / 200),
    weight: 50 + (i % 200),
  }));
  const territories = divide(sites, agents);
  const weights = new Array(agents).fill(0);
  for (const { x, y, weight } of sites) weights[territories(x, y)] += weight;
  expect(Math.max(...weights) / Math.min(...weights)).toBeLessThan(1.15);
});

test.each([2, 3, 17, 33, 50])('%i agents exchange the most answers that fit, without a wasted round', (agents) => {
  const maze = seededMaze(1, 1, agents);
  const swapper: Agent = function* (team) {
    const length = answersThatFit(team);
    const all = Array.from({ length: agents }, (_, id) => Array.from({ length }, (_, i) => i % (id + 2) === 0));
    const answers: boolean[][] = [];
    answers[team.id] = all[team.id];
    for (const step of exchangeSteps(agents)) yield* swap(team, step, answers, length);
    expect(answers).toEqual(all);
    return team.id === agents - 1 ? '' : null;
  };
  expect(roundsOf(swapper, maze)).toBe(exchangeRounds(agents) + 1);
});

test('the longest epochs of the largest team still fit its messages', () => {
  const team = { size: 501, agents: 50, id: 0, maxBody: 256 };
  expect(new Planner(new Chart(new Grid(501)), team).plan().questions).toBe(answersThatFit(team));
});

test.each(Object.entries(shapes))('a team wins a %s that takes many epochs', (_, shape) => {
  expect(playTeam(followTheCurrent, shapedMaze(shape, 61, 3))).toMatchObject({ won: true });
});
