import type { Grid } from '../common/grid.ts';
import { UnionFind } from '../common/union-find.ts';

export interface Finding {
  door: number;
  open: boolean;
}

const [unknown, opened, walled] = [0, 1, 2];

/**
 * What is known of the maze, and what follows from it. Open doors join rooms, and walled doors join the corners at
 * their two ends. Neither can close a ring: a ring of open doors is a cycle, and a ring of walls shuts rooms in.
 */
export class Chart {
  readonly grid: Grid;
  readonly rooms: UnionFind;
  private readonly corners: UnionFind;
  /** The corners at the ends of each door, side by side. The whole outer wall is corner 0. */
  private readonly ends: Int32Array;
  private readonly state: Uint8Array;
  private readonly history: number[] = [];

  constructor(grid: Grid) {
    this.grid = grid;
    this.rooms = new UnionFind(grid.rooms);
    this.corners = new UnionFind(grid.rooms);
    this.state = new Uint8Array(grid.doors);
    this.ends = new Int32Array(2 * grid.doors);
    // A corner has the number of the room below and right of it.
    const corner = (row: number, column: number): number =>
      row > 0 && column > 0 && row < grid.side && column < grid.side ? row * grid.side + column : 0;
    for (let door = 0; door < grid.doors; door++) {
      this.ends[2 * door] = corner((grid.row[door] + 1) >> 1, (grid.column[door] + 1) >> 1);
      this.ends[2 * door + 1] = corner((grid.row[door] >> 1) + 1, (grid.column[door] >> 1) + 1);
    }
  }

  get solved(): boolean {
    return this.rooms.joined(0, this.grid.goal);
  }

  /** How many doors are known: a moment to `rewind` to. */
  get known(): number {
    return this.history.length;
  }

  isKnown(door: number): boolean {
    return this.state[door] !== unknown;
  }

  /** Whether an unknown door has to be open or has to be walled; null if only the judge can tell. */
  implied(door: number): boolean | null {
    if (this.rooms.joined(this.grid.before[door], this.grid.after[door])) return false;
    return this.corners.joined(this.ends[2 * door], this.ends[2 * door + 1]) ? true : null;
  }

  learn(door: number, open: boolean): void {
    if (this.isKnown(door)) return;
    this.state[door] = open ? opened : walled;
    this.history.push(door);
    if (open) this.rooms.join(this.grid.before[door], this.grid.after[door]);
    else this.corners.join(this.ends[2 * door], this.ends[2 * door + 1]);
  }

  /** Learns all that is implied. One pass will do, as an implied door implies nothing new. */
  deduce(): void {
    for (let door = 0; door < this.grid.doors; door++) {
      const open = this.isKnown(door) ? null : this.implied(door);
      if (open !== null) this.learn(door, open);
    }
  }

  /** What was learned after the first so many doors. */
  since(known: number): Finding[] {
    return this.history.slice(known).map((door) => ({ door, open: this.state[door] === opened }));
  }

  /** Forgets all but the first so many doors. */
  rewind(known: number): void {
    for (const door of this.history.splice(known)) {
      (this.state[door] === opened ? this.rooms : this.corners).undo();
      this.state[door] = unknown;
    }
  }

  path(): string {
    return this.grid.path((door) => this.state[door] === opened);
  }
}
