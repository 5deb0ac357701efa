import type { Circuit } from './circuit.ts';

/** Moving a node further than its balance asks for makes a change spread in fewer steps. */
const overrelaxation = 1.5;
/** A node is left alone if it would move by less than this share of the drop across the door that was asked. */
const negligible = 0.02;

type Listener = (resistor: number, current: number) => void;

/**
 * One agent's own copy of the circuit, which follows its answers during an epoch. An answer shorts or cuts a resistor,
 * and only the voltages nearby are mended: the change ripples outward until it has faded.
 */
export class Ripple {
  private readonly circuit: Circuit;
  private readonly removed: Uint8Array;
  /** Shorted nodes form a group, with one as its leader and all in a linked list that starts there and ends with -1. */
  private readonly leader: Int32Array;
  private readonly nextMember: Int32Array;
  // The next five are kept for leaders only.
  private readonly lastMember: Int32Array;
  /** How many arcs the members have, removed or not: the cost of moving the group. */
  private readonly bulk: Int32Array;
  private readonly degree: Int32Array;
  private readonly voltage: Float64Array;
  /** Current that flows in and has yet to flow out. */
  private readonly surplus: Float64Array;

  /** What `reset` has to put back, some of it more than once. */
  private readonly alteredNodes: number[] = [];
  private readonly removedResistors: number[] = [];
  private copiedVersion = -1;

  // The state of the ripple under way.
  private readonly queue: number[] = [];
  private readonly moved: number[] = [];
  private readonly hasMoved: Uint8Array;
  private threshold = 0;

  constructor(circuit: Circuit) {
    const maxNodes = circuit.voltage.length;
    this.circuit = circuit;
    this.removed = new Uint8Array(circuit.doorOf.length);
    this.leader = new Int32Array(maxNodes);
    this.nextMember = new Int32Array(maxNodes);
    this.lastMember = new Int32Array(maxNodes);
    this.bulk = new Int32Array(maxNodes);
    this.degree = new Int32Array(maxNodes);
    this.voltage = new Float64Array(maxNodes);
    this.surplus = new Float64Array(maxNodes);
    this.hasMoved = new Uint8Array(maxNodes);
  }

  /** Becomes a true copy of the circuit again. */
  reset(): void {
    for (const resistor of this.removedResistors.splice(0)) this.removed[resistor] = 0;
    for (const node of this.alteredNodes.splice(0)) this.copy(node);
    if (this.copiedVersion === this.circuit.version) return;
    this.copiedVersion = this.circuit.version;
    for (let node = 0; node < this.circuit.network.nodes; node++) this.copy(node);
  }

  current(resistor: number): number {
    const { from, to } = this.circuit.network;
    return Math.abs(this.voltage[this.leader[from[resistor]]] - this.voltage[this.leader[to[resistor]]]);
  }

  /** Shorts the resistor of an open door or cuts that of a walled one, and tells of the currents that change. */
  follow(resistor: number, open: boolean, reach: number, changed: Listener): void {
    const { bulk, degree, voltage, surplus } = this;
    const a = this.leader[this.circuit.network.from[resistor]];
    const b = this.leader[this.circuit.network.to[resistor]];
    if (a === b) return;
    const drop = voltage[a] - voltage[b];
    this.removed[resistor] = 1;
    this.removedResistors.push(resistor);
    this.alteredNodes.push(a, b);
    degree[a]--;
    degree[b]--;
    surplus[a] += drop;
    surplus[b] -= drop;
    this.threshold = negligible * Math.abs(drop);
    this.queue.push(a, b);
    if (open && bulk[a] < bulk[b]) this.short(a, b);
    else if (open) this.short(b, a);
    this.spread(reach);
    this.report(changed);
  }

  private short(small: number, large: number): void {
    const { leader, nextMember, lastMember, degree } = this;
    const { firstArc, target, resistorOf } = this.circuit.wiring;
    this.move(small, this.voltage[large] - this.voltage[small]);
    this.surplus[large] += this.surplus[small];
    this.bulk[large] += this.bulk[small];
    degree[large] += degree[small];
    for (let node = small; node >= 0; node = nextMember[node]) {
      for (let arc = firstArc[node]; arc < firstArc[node + 1]; arc++) {
        if (leader[target[arc]] === large && !this.removed[resistorOf[arc]]) degree[large] -= 2;
      }
    }
    for (let node = small; node >= 0; node = nextMember[node]) leader[node] = large;
    nextMember[lastMember[large]] = small;
    lastMember[large] = lastMember[small];
  }

  /** Balances the queued groups, and those that this puts out of balance, as far as so many arcs will go. */
  private spread(arcs: number): void {
    const { queue, bulk, degree, surplus } = this;
    for (let next = 0; next < queue.length; next++) {
      const group = this.leader[queue[next]];
      if (bulk[group] > arcs || degree[group] === 0) continue;
      if (Math.abs(surplus[group]) <= this.threshold * degree[group]) continue;
      arcs -= bulk[group];
      this.move(group, (overrelaxation * surplus[group]) / degree[group]);
    }
    queue.length = 0;
  }

  /** Changes a group's voltage, which sends current to its neighbours. */
  private move(group: number, change: number): void {
    const { leader, nextMember, degree, surplus, removed, threshold } = this;
    const { firstArc, target, resistorOf } = this.circuit.wiring;
    this.voltage[group] += change;
    surplus[group] -= change * degree[group];
    if (!this.hasMoved[group]) this.moved.push(group);
    this.hasMoved[group] = 1;
    for (let node = group; node >= 0; node = nextMember[node]) {
      for (let arc = firstArc[node], end = firstArc[node + 1]; arc < end; arc++) {
        const other = leader[target[arc]];
        if (other === group || removed[resistorOf[arc]]) continue;
        if (surplus[other] === 0) this.alteredNodes.push(other);
        surplus[other] += change;
        if (Math.abs(surplus[other]) > threshold * degree[other]) this.queue.push(other);
      }
    }
  }

  private report(changed: Listener): void {
    const { leader, voltage, removed } = this;
    const { firstArc, target, resistorOf } = this.circuit.wiring;
    for (const group of this.moved.splice(0)) {
      this.hasMoved[group] = 0;
      const own = voltage[leader[group]];
      for (let node = group; node >= 0; node = this.nextMember[node]) {
        for (let arc = firstArc[node], end = firstArc[node + 1]; arc < end; arc++) {
          if (!removed[resistorOf[arc]]) changed(resistorOf[arc], Math.abs(own - voltage[leader[target[arc]]]));
        }
      }
    }
  }

  private copy(node: number): void {
    this.leader[node] = this.lastMember[node] = node;
    this.nextMember[node] = -1;
    this.bulk[node] = this.degree[node] = this.circuit.network.degree[node];
    this.voltage[node] = this.circuit.voltage[node];
    this.surplus[node] = 0;
  }
}
