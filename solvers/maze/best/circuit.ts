import type { Chart } from './chart.ts';
import { Kirchhoff } from './kirchhoff.ts';
import { Network } from './network.ts';
import { Wiring } from './wiring.ts';

/**
 * The chart as an electric circuit. Rooms that are known to be joined form one node, every unknown door is a resistor
 * of 1 Ω, and 1 A flows from start to goal. In a uniformly random maze, the current through a door is exactly how
 * often the way passes it, forwards less backwards; a maze by Kruskal's algorithm is much like one.
 */
export class Circuit {
  readonly network: Network;
  readonly wiring: Wiring;
  readonly voltage: Float64Array;
  /** The door of each resistor. */
  readonly doorOf: Int32Array;
  /** Goes up with every update. */
  version = 0;
  private readonly chart: Chart;
  private readonly kirchhoff: Kirchhoff;
  /** The node of each room. */
  private readonly nodeOf: Int32Array;

  constructor(chart: Chart) {
    const { rooms, doors } = chart.grid;
    this.chart = chart;
    this.network = new Network(rooms, doors);
    this.wiring = new Wiring(this.network);
    this.kirchhoff = new Kirchhoff(this.network);
    this.voltage = new Float64Array(rooms);
    this.nodeOf = new Int32Array(rooms);
    this.doorOf = new Int32Array(doors);
  }

  /** Catches up with the chart, which must hold all that it implies, and not be solved. */
  update(): void {
    this.network.clear(this.numberNodes());
    this.addResistors();
    this.wiring.update();
    this.kirchhoff.solve(this.voltage, this.nodeOf[0], this.nodeOf[this.chart.grid.goal]);
    this.version++;
  }

  /** Numbers them by their first rooms, so that the order in which doors were learned leaves no trace. */
  private numberNodes(): number {
    const { chart, nodeOf } = this;
    let nodes = 0;
    nodeOf.fill(-1);
    for (let room = 0; room < nodeOf.length; room++) {
      const root = chart.rooms.find(room);
      if (nodeOf[root] < 0) nodeOf[root] = nodes++;
      nodeOf[room] = nodeOf[root];
    }
    return nodes;
  }

  private addResistors(): void {
    const { chart, network, nodeOf, doorOf } = this;
    const { doors, before, after } = chart.grid;
    for (let door = 0; door < doors; door++) {
      if (chart.isKnown(door)) continue;
      const resistor = network.add(nodeOf[before[door]], nodeOf[after[door]]);
      network.strengthen(resistor, 1);
      doorOf[resistor] = door;
    }
  }
}
