import { Network } from './network.ts';

/** All nodes move at once, so each goes only part of the way to its balance, or neighbours would overshoot. */
const damping = 0.8;
/** A clump moves as one, which makes it stiffer than the nodes that it stands for. This makes up for it. */
const overcorrection = 1.65;
/** A node draws in only neighbours that are tied to it at least this strongly, relative to their strongest tie. */
const strongTie = 0.8;

/**
 * Estimates the voltages that given currents cause in a network. Balancing each node against its neighbours gets the
 * fine detail right; the broad shape comes from the same problem on a smaller network, whose nodes are clumps of these.
 */
export class Multigrid {
  /** Fed into each node: the input of `estimate`. */
  readonly current: Float64Array;
  /** Its output. */
  readonly voltage: Float64Array;
  private readonly network: Network;
  private readonly surplus: Float64Array;
  private readonly strongest: Int32Array;
  private readonly clumpOf: Int32Array;
  private readonly founder: Int32Array;
  private readonly recent = new Int32Array(4096);
  private coarser: Multigrid | null = null;

  constructor(network: Network) {
    const maxNodes = network.degree.length;
    this.network = network;
    this.current = new Float64Array(maxNodes);
    this.voltage = new Float64Array(maxNodes);
    this.surplus = new Float64Array(maxNodes);
    this.strongest = new Int32Array(maxNodes);
    this.clumpOf = new Int32Array(maxNodes);
    this.founder = new Int32Array(maxNodes);
  }

  /** Builds the smaller networks. To be called whenever the network has changed. */
  prepare(): void {
    const { nodes, degree, from } = this.network;
    if (nodes === 1) return;
    // Every clump has two members or more.
    this.coarser ??= new Multigrid(new Network(degree.length >> 1, from.length));
    this.findStrongest();
    this.coarser.network.clear(this.formClumps());
    this.wireClumps(this.coarser.network);
    this.coarser.prepare();
  }

  estimate(): void {
    const { network, current, voltage, surplus, clumpOf, coarser } = this;
    const { nodes, degree } = network;
    voltage[0] = 0;
    if (nodes === 1 || !coarser) return;
    for (let node = 0; node < nodes; node++) {
      voltage[node] = (damping * current[node]) / degree[node];
      surplus[node] = current[node];
    }
    network.flow(voltage, surplus);
    coarser.current.fill(0, 0, coarser.network.nodes);
    for (let node = 0; node < nodes; node++) coarser.current[clumpOf[node]] += surplus[node];
    coarser.estimate();
    for (let node = 0; node < nodes; node++) {
      voltage[node] += overcorrection * coarser.voltage[clumpOf[node]];
      surplus[node] = current[node];
    }
    network.flow(voltage, surplus);
    for (let node = 0; node < nodes; node++) voltage[node] += (damping * surplus[node]) / degree[node];
  }

  private findStrongest(): void {
    const { nodes, resistors, from, to, conductance } = this.network;
    const { strongest } = this;
    strongest.fill(0, 0, nodes);
    for (let resistor = 0; resistor < resistors; resistor++) {
      strongest[from[resistor]] = Math.max(strongest[from[resistor]], conductance[resistor]);
      strongest[to[resistor]] = Math.max(strongest[to[resistor]], conductance[resistor]);
    }
  }

  /** Two free nodes found a clump, whose founder draws in its other free neighbours. Gives the number of clumps. */
  private formClumps(): number {
    const { nodes, resistors, from, to, conductance } = this.network;
    const { clumpOf, founder, strongest } = this;
    let clumps = 0;
    clumpOf.fill(-1, 0, nodes);
    for (let resistor = 0; resistor < resistors; resistor++) {
      const a = from[resistor];
      const b = to[resistor];
      if (clumpOf[b] >= 0 || conductance[resistor] < strongTie * strongest[b]) continue;
      if (clumpOf[a] < 0) founder[(clumpOf[a] = clumps++)] = a;
      if (founder[clumpOf[a]] === a) clumpOf[b] = clumpOf[a];
    }
    // Those left over follow their strongest tie.
    for (let resistor = 0; resistor < resistors; resistor++) {
      const free = clumpOf[from[resistor]] < 0 ? from[resistor] : to[resistor];
      if (clumpOf[free] >= 0 || conductance[resistor] < strongest[free]) continue;
      const other = from[resistor] + to[resistor] - free;
      if (clumpOf[other] < 0) clumpOf[other] = clumps++;
      clumpOf[free] = clumpOf[other];
    }
    return clumps;
  }

  /** Resistors between the same two clumps become one, if a small cache spots them. A miss costs only time. */
  private wireClumps(coarse: Network): void {
    const { resistors, from, to, conductance } = this.network;
    const { clumpOf, recent } = this;
    for (let resistor = 0; resistor < resistors; resistor++) {
      const a = Math.min(clumpOf[from[resistor]], clumpOf[to[resistor]]);
      const b = Math.max(clumpOf[from[resistor]], clumpOf[to[resistor]]);
      if (a === b) continue;
      const slot = (a * 61 + b) & (recent.length - 1);
      const seen = recent[slot];
      if (seen >= coarse.resistors || coarse.from[seen] !== a || coarse.to[seen] !== b) recent[slot] = coarse.add(a, b);
      coarse.strengthen(recent[slot], conductance[resistor]);
    }
  }
}
