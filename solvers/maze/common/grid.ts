import type { Play } from './agent.ts';

/** The rooms and doors of a maze, each numbered in reading order. The start is room 0. */
export class Grid {
  readonly size: number;
  /** How many rooms lie along one side. */
  readonly side: number;
  readonly rooms: number;
  readonly goal: number;
  readonly doors: number;
  /** Each door's cell, counted from 0. */
  readonly row: Uint16Array;
  readonly column: Uint16Array;
  /** The two rooms of each door: above or left of it, and below or right of it. */
  readonly before: Int32Array;
  readonly after: Int32Array;

  constructor(size: number) {
    this.size = size;
    this.side = (size + 1) / 2;
    this.rooms = this.side ** 2;
    this.goal = this.rooms - 1;
    this.doors = (size * size - 1) / 2;
    this.row = new Uint16Array(this.doors);
    this.column = new Uint16Array(this.doors);
    this.before = new Int32Array(this.doors);
    this.after = new Int32Array(this.doors);
    // The size is odd, so in reading order every second cell is a door.
    for (let door = 0; door < this.doors; door++) {
      const row = (this.row[door] = Math.floor((2 * door + 1) / size));
      const column = (this.column[door] = (2 * door + 1) % size);
      this.before[door] = (row >> 1) * this.side + (column >> 1);
      this.after[door] = this.before[door] + (row & 1 ? this.side : 1);
    }
  }

  /** Asks the judge whether a door is open. */
  *ask(door: number): Play<boolean> {
    return (yield `? ${this.row[door] + 1} ${this.column[door] + 1}`) === '1';
  }

  allDoors(): number[] {
    return Array.from({ length: this.doors }, (_, door) => door);
  }

  /** The door of a room that lies up, down, left or right (0 to 3) of it, or -1 at the maze's edge. */
  doorOf(room: number, direction: number): number {
    const row = Math.floor(room / this.side);
    const column = room - row * this.side;
    const left = row * this.size + column - 1;
    if (direction === 0) return row > 0 ? left + 1 - this.side : -1;
    if (direction === 1) return row < this.side - 1 ? left + this.side : -1;
    if (direction === 2) return column > 0 ? left : -1;
    return column < this.side - 1 ? left + 1 : -1;
  }

  /** The room that a door leads to from this one. */
  beyond(door: number, room: number): number {
    return this.before[door] + this.after[door] - room;
  }

  /** How many doors lie between each room and the nearest source, over passable doors; -1 if there is no way. */
  distances(sources: number[], passable: (door: number) => boolean): Int32Array {
    const distance = new Int32Array(this.rooms).fill(-1);
    const queue = [...sources];
    for (const source of sources) distance[source] = 0;
    for (const room of queue) {
      for (let direction = 0; direction < 4; direction++) {
        const door = this.doorOf(room, direction);
        if (door < 0 || !passable(door)) continue;
        const next = this.beyond(door, room);
        if (distance[next] >= 0) continue;
        distance[next] = distance[room] + 1;
        queue.push(next);
      }
    }
    return distance;
  }

  /** The letters that lead from start to goal. The open doors must join the two. */
  path(isOpen: (door: number) => boolean): string {
    const distance = this.distances([this.goal], isOpen);
    let path = '';
    for (let room = 0, direction = 0; room !== this.goal; direction = (direction + 1) % 4) {
      const door = this.doorOf(room, direction);
      if (door < 0 || !isOpen(door) || distance[this.beyond(door, room)] > distance[room]) continue;
      path += 'UDLR'[direction].repeat(2);
      room = this.beyond(door, room);
    }
    return path;
  }
}
