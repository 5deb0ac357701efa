/** Nodes joined by resistors. The arrays are made once, and filled anew for every epoch. */
export class Network {
  nodes = 0;
  resistors = 0;
  /** Each resistor's two nodes. */
  readonly from: Int32Array;
  readonly to: Int32Array;
  readonly conductance: Int32Array;
  /** The sum of each node's conductances. */
  readonly degree: Int32Array;

  constructor(maxNodes: number, maxResistors: number) {
    this.from = new Int32Array(maxResistors);
    this.to = new Int32Array(maxResistors);
    this.conductance = new Int32Array(maxResistors);
    this.degree = new Int32Array(maxNodes);
  }

  /** Starts again, with so many nodes and no resistors. */
  clear(nodes: number): void {
    this.nodes = nodes;
    this.resistors = 0;
    this.degree.fill(0, 0, nodes);
  }

  /** Adds a resistor that conducts nothing yet, and gives its number. */
  add(from: number, to: number): number {
    this.from[this.resistors] = from;
    this.to[this.resistors] = to;
    this.conductance[this.resistors] = 0;
    return this.resistors++;
  }

  strengthen(resistor: number, conductance: number): void {
    this.conductance[resistor] += conductance;
    this.degree[this.from[resistor]] += conductance;
    this.degree[this.to[resistor]] += conductance;
  }

  /** Adds to each node's surplus the current that these voltages drive into it. */
  flow(voltage: Float64Array, surplus: Float64Array): void {
    const { resistors, from, to, conductance } = this;
    for (let resistor = 0; resistor < resistors; resistor++) {
      const a = from[resistor];
      const b = to[resistor];
      const current = conductance[resistor] * (voltage[a] - voltage[b]);
      surplus[a] -= current;
      surplus[b] += current;
    }
  }
}
