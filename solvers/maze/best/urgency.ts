import type { Grid } from '../common/grid.ts';
import type { Circuit } from './circuit.ts';
import type { Gaps } from './gaps.ts';

// All three were found by trial, and none is delicate: a third more or less changes the rounds by about 1%.
/** A wide gap takes many epochs to close, and a narrow one few, so a team starts on the wide ones. */
const widthPower = 0.45;
/** A team has to guess where the way will run, and does best to put its guesses near the diagonal. */
const offDiagonalPenalty = 4;
/** What lies near the two ends is sure to be needed, and so is kept for when there is nothing else to do. */
const offCentrePenalty = 1.3;

/**
 * A door's score is its current times its urgency. A lone agent does best to ask about the door that is likeliest to
 * be on the way, so to it all are equally urgent. The more of the asking is done by others, the more urgency matters.
 */
export class Urgency {
  /** By resistor. */
  readonly of: Float32Array;
  private readonly byPlace: Float32Array;
  private readonly othersShare: number;

  constructor(grid: Grid, agents: number) {
    this.othersShare = 1 - 1 / agents;
    this.of = new Float32Array(grid.doors);
    this.byPlace = new Float32Array(grid.doors);
    for (let door = 0; door < grid.doors; door++) {
      const offDiagonal = (grid.row[door] - grid.column[door]) / (grid.size - 1);
      const offCentre = (grid.row[door] + grid.column[door]) / (grid.size - 1) - 1;
      const penalty = offDiagonalPenalty * offDiagonal ** 2 + offCentrePenalty * offCentre ** 2;
      this.byPlace[door] = Math.exp(-this.othersShare * penalty);
    }
  }

  update({ network, voltage, doorOf }: Circuit, gaps: Gaps): void {
    const { resistors, from, to } = network;
    const byLevel = gaps.widths.map((width) => width ** (this.othersShare * widthPower));
    for (let resistor = 0; resistor < resistors; resistor++) {
      const level = gaps.levelOf((voltage[from[resistor]] + voltage[to[resistor]]) / 2);
      this.of[resistor] = this.byPlace[doorOf[resistor]] * byLevel[level];
    }
  }
}
