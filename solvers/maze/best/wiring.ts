import type { Network } from './network.ts';

/** The resistors at each node of a network. Each resistor is two arcs, one from either end. */
export class Wiring {
  /** A node's arcs are those from its own entry up to the next node's. */
  readonly firstArc: Int32Array;
  readonly target: Int32Array;
  readonly resistorOf: Int32Array;
  private readonly network: Network;

  constructor(network: Network) {
    this.network = network;
    this.firstArc = new Int32Array(network.degree.length + 1);
    this.target = new Int32Array(2 * network.from.length);
    this.resistorOf = new Int32Array(2 * network.from.length);
  }

  /** Every resistor must be of 1 Ω, so that a node's degree counts them. */
  update(): void {
    const { nodes, resistors, from, to, degree } = this.network;
    const { firstArc, target, resistorOf } = this;
    // Each entry starts at the end of its node's arcs, and moves down to the first as they are filled in.
    for (let node = 0, arcs = 0; node < nodes; node++) firstArc[node] = arcs += degree[node];
    firstArc[nodes] = 2 * resistors;
    for (let resistor = 0; resistor < resistors; resistor++) {
      const forward = --firstArc[from[resistor]];
      const backward = --firstArc[to[resistor]];
      target[forward] = to[resistor];
      target[backward] = from[resistor];
      resistorOf[forward] = resistorOf[backward] = resistor;
    }
  }
}
