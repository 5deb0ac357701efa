import { Multigrid } from './multigrid.ts';
import type { Network } from './network.ts';

/** The voltages only rank doors. So many steps bring the currents to within about a tenth, in a maze of any size. */
const steps = 5;

/** Finds the voltages at which the currents balance at every node, by conjugate gradients. */
export class Kirchhoff {
  private readonly network: Network;
  private readonly multigrid: Multigrid;
  private readonly direction: Float64Array;
  private readonly response: Float64Array;

  constructor(network: Network) {
    this.network = network;
    this.multigrid = new Multigrid(network);
    this.direction = new Float64Array(network.degree.length);
    this.response = new Float64Array(network.degree.length);
  }

  /** Fills in the voltages for a current of 1 A that enters at the source and leaves at the sink. */
  solve(voltage: Float64Array, source: number, sink: number): void {
    const { network, multigrid, direction, response } = this;
    const { nodes } = network;
    const { current: surplus, voltage: correction } = multigrid;
    multigrid.prepare();
    surplus.fill(0, 0, nodes);
    surplus[source] = 1;
    surplus[sink] = -1;
    voltage.fill(0, 0, nodes);

    for (let step = 0, lastError = Infinity; step < steps; step++) {
      multigrid.estimate();
      const error = dot(surplus, correction, nodes);
      if (error < 1e-12) return;
      const momentum = error / lastError;
      for (let node = 0; node < nodes; node++) direction[node] = correction[node] + momentum * direction[node];
      network.flow(direction, response.fill(0, 0, nodes));
      const length = -error / dot(direction, response, nodes);
      for (let node = 0; node < nodes; node++) {
        voltage[node] += length * direction[node];
        surplus[node] += length * response[node];
      }
      lastError = error;
    }
  }
}

function dot(a: Float64Array, b: Float64Array, length: number): number {
  let sum = 0;
  for (let index = 0; index < length; index++) sum += a[index] * b[index];
  return sum;
}
