import type { Circuit } from './circuit.ts';
import type { Network } from './network.ts';

/** Enough to tell the main gaps apart. */
const levels = 64;
/** A lone agent crosses a square of unknown maze in about its width to this power questions. Measured. */
const workExponent = 1.6;

/**
 * How wide the unknown is, all along the way from start to goal. The whole current crosses each level of voltage. If it
 * does so through n doors in equal parts, the squares of the parts add up to 1 / n: that n is the width at this level.
 */
export class Gaps {
  /** Doors, for each level. */
  readonly widths: number[] = [];
  /** About how many questions a lone agent would still need. */
  readonly work: number;
  private readonly lowest: number;
  private readonly levelsPerVolt: number;

  constructor({ network, voltage }: Circuit) {
    let [lowest, highest] = [Infinity, -Infinity];
    for (let node = 0; node < network.nodes; node++) {
      lowest = Math.min(lowest, voltage[node]);
      highest = Math.max(highest, voltage[node]);
    }
    this.lowest = lowest;
    this.levelsPerVolt = levels / (highest - lowest);
    this.measureWidths(network, voltage);
    // A square has a resistance of 1 Ω whatever its size, so at 1 A each volt is one square to cross.
    this.work = this.widths.reduce((sum, width) => sum + width ** workExponent, 0) / this.levelsPerVolt;
  }

  levelOf(voltage: number): number {
    return Math.min(levels - 1, Math.floor((voltage - this.lowest) * this.levelsPerVolt));
  }

  private measureWidths({ resistors, from, to }: Network, voltage: Float64Array): void {
    // A resistor is added at the first level whose middle it spans, and taken off again after the last.
    const currents = new Float64Array(levels + 1);
    const squares = new Float64Array(levels + 1);
    for (let resistor = 0; resistor < resistors; resistor++) {
      const a = voltage[from[resistor]];
      const b = voltage[to[resistor]];
      const levelA = Math.floor((a - this.lowest) * this.levelsPerVolt + 0.5);
      const levelB = Math.floor((b - this.lowest) * this.levelsPerVolt + 0.5);
      if (levelA === levelB) continue;
      currents[levelB] += a - b;
      currents[levelA] -= a - b;
      squares[levelB] += (a - b) * Math.abs(a - b);
      squares[levelA] -= (a - b) * Math.abs(a - b);
    }
    for (let level = 0, current = 0, square = 0; level < levels; level++) {
      current += currents[level];
      square += squares[level];
      this.widths.push(current ** 2 / square);
    }
  }
}
