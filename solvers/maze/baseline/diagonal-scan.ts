import { type Briefing, type Play, receive } from '../common/agent.ts';
import { bitsThatFit, pack, unpack } from '../common/bits.ts';
import type { Grid } from '../common/grid.ts';
import { UnionFind } from '../common/union-find.ts';

/** Some doors for one agent to ask about, and to report in one message. */
interface Batch {
  agent: number;
  doors: number[];
}

/** Deals out all doors, nearest the diagonal first, to the agents in turn. */
function* batches(grid: Grid, { agents, maxBody }: Briefing): Generator<Batch> {
  const offDiagonal = (door: number): number => Math.abs(grid.row[door] - grid.column[door]);
  const order = grid.allDoors().sort((a, b) => offDiagonal(a) - offDiagonal(b));
  // A short batch wastes rounds on messages, and a long one leaves the last door of the way unreported for long.
  const length = Math.min(bitsThatFit(maxBody), Math.max(agents, Math.ceil(Math.sqrt((2 * grid.doors) / agents))));
  // Agent 0 spends a round on each report. The first batches are staggered, so that reports come in one a round.
  const ownLength = length + 1 - (agents - 1);
  for (let turn = 0, dealt = 0; dealt < order.length; turn++) {
    const agent = turn % agents;
    const count = agent === 0 ? ownLength : turn < agents ? ownLength + agent - 2 : length;
    yield { agent, doors: order.slice(dealt, (dealt += count)) };
  }
}

function* askAll(grid: Grid, doors: number[]): Play<boolean[]> {
  const answers: boolean[] = [];
  for (const door of doors) answers.push(yield* grid.ask(door));
  return answers;
}

function* report(grid: Grid, briefing: Briefing): Play<null> {
  for (const { agent, doors } of batches(grid, briefing)) {
    if (agent === briefing.id) yield `> 0 ${pack(yield* askAll(grid, doors))}`;
  }
  return null;
}

function* collect(grid: Grid, briefing: Briefing): Play<string> {
  const open = new Set<number>();
  const rooms = new UnionFind(grid.rooms);
  for (const { agent, doors } of batches(grid, briefing)) {
    const answers = agent === 0 ? yield* askAll(grid, doors) : unpack(yield* receive(agent));
    for (const door of doors.filter((_, index) => answers[index])) {
      open.add(door);
      rooms.join(grid.before[door], grid.after[door]);
    }
    if (rooms.joined(0, grid.goal)) break;
  }
  return grid.path((door) => open.has(door));
}

/** The way seldom strays to the far corners, so the team scans outward from the diagonal until agent 0 sees it. */
export function diagonalScan(grid: Grid, briefing: Briefing): Play<string | null> {
  return briefing.id === 0 ? collect(grid, briefing) : report(grid, briefing);
}
