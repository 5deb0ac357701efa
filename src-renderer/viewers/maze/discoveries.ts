import { cellKind } from '../../../src-shared/games/maze/rooms.ts';
import type { MazeTest } from '../../../src-shared/games/maze/test.ts';
import { never } from '../rerun.ts';

/** For each cell, the steps at which things first happen to it. The map at any step is a comparison with these. */
export class Discoveries {
  readonly askedAt: Uint32Array;
  readonly askedAgainAt: Uint32Array;
  /** A door that is asked also brings out its two rooms, or as a wall its two ends, which the rules give away. */
  readonly shownAt: Uint32Array;
  readonly shownBy: Uint8Array;
  private readonly test: MazeTest;

  constructor(test: MazeTest) {
    [this.askedAt, this.askedAgainAt, this.shownAt] = [0, 1, 2].map(() =>
      new Uint32Array(test.open.length).fill(never),
    );
    this.shownBy = new Uint8Array(test.open.length);
    this.test = test;
  }

  /** Returns whether the cell is new. */
  ask(cell: number, step: number, agent: number): boolean {
    if (this.askedAt[cell] !== never) {
      this.askedAgainAt[cell] = Math.min(this.askedAgainAt[cell], step);
      return false;
    }
    this.askedAt[cell] = step;
    this.show(cell, step, agent);
    const { size, open } = this.test;
    if (cellKind(size, cell) === 'door') {
      const inRoomRow = Math.floor(cell / size) % 2 === 0;
      const along = inRoomRow === (open[cell] === 1) ? 1 : size;
      for (const end of [cell - along, cell + along]) {
        // At the maze's border a wall has only one end.
        if (along === size || Math.floor(end / size) === Math.floor(cell / size)) this.show(end, step, agent);
      }
    }
    return true;
  }

  private show(cell: number, step: number, agent: number): void {
    if (this.shownAt[cell] !== never) return;
    this.shownAt[cell] = step;
    this.shownBy[cell] = agent;
  }
}
