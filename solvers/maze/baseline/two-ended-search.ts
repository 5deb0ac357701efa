import { seededRandom } from '../../random.ts';
import type { Play } from '../common/agent.ts';
import type { Grid } from '../common/grid.ts';
import { Heap } from '../common/heap.ts';

/** Measuring distances takes a pass over all rooms, so it is done once for every so many rooms' worth of questions. */
const roomsPerQuestion = 150;

/** The rooms known to be joined to the start, or to the goal, and the doors that may lead on from them. */
class Front {
  readonly rooms: number[] = [];
  private readonly grid: Grid;
  private readonly holds: Uint8Array;
  private readonly walled: Uint8Array;
  private readonly random: () => number;
  private distance: Int32Array;
  private exits = new Heap();

  constructor(grid: Grid, end: number, walled: Uint8Array, random: () => number) {
    this.grid = grid;
    this.holds = new Uint8Array(grid.rooms);
    this.walled = walled;
    this.random = random;
    this.distance = new Int32Array(grid.rooms);
    this.enter(end);
  }

  /** Ranks the exits by how far the other front would be if every door not yet found walled were open. */
  aimAt(other: Front): void {
    this.distance = this.grid.distances(other.rooms, (door) => !this.walled[door]);
    this.exits = new Heap();
    for (const room of this.rooms) this.addExits(room);
  }

  /** The most promising door that leads out of this front. */
  nextExit(): number {
    for (;;) {
      const door = this.exits.pop();
      if (!this.holds[this.grid.before[door]] || !this.holds[this.grid.after[door]]) return door;
    }
  }

  /** Goes through an open exit, and gives the room beyond it. */
  pass(door: number): number {
    const room = this.holds[this.grid.before[door]] ? this.grid.after[door] : this.grid.before[door];
    this.enter(room);
    return room;
  }

  has(room: number): boolean {
    return this.holds[room] === 1;
  }

  private enter(room: number): void {
    this.holds[room] = 1;
    this.rooms.push(room);
    this.addExits(room);
  }

  private addExits(room: number): void {
    for (let direction = 0; direction < 4; direction++) {
      const door = this.grid.doorOf(room, direction);
      if (door < 0 || this.walled[door]) continue;
      const next = this.grid.beyond(door, room);
      if (!this.holds[next]) this.exits.push(door, this.random() - this.distance[next]);
    }
  }
}

/** Grows a front from each end in turn until they meet. Agents break ties differently, and the luckiest claims. */
export function* twoEndedSearch(grid: Grid, id: number): Play<string> {
  if (grid.rooms === 1) return '';
  const open = new Uint8Array(grid.doors);
  const walled = new Uint8Array(grid.doors);
  const random = seededRandom(id + 1);
  let [front, other] = [0, grid.goal].map((end) => new Front(grid, end, walled, random));
  for (; ; [front, other] = [other, front]) {
    front.aimAt(other);
    for (let asked = 0; asked < grid.rooms / roomsPerQuestion; asked++) {
      const door = front.nextExit();
      if (yield* grid.ask(door)) open[door] = 1;
      else walled[door] = 1;
      if (open[door] && other.has(front.pass(door))) return grid.path((door) => open[door] === 1);
    }
  }
}
