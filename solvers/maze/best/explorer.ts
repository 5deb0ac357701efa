import { Heap } from '../common/heap.ts';
import type { Chart } from './chart.ts';
import type { Circuit } from './circuit.ts';
import type { Plan } from './planner.ts';
import { Ripple } from './ripple.ts';

/** Yields doors to ask about, and is resumed with whether each is open. */
export type Exploration = Generator<number, void, boolean>;

/** Chooses one agent's questions within an epoch: always the door of highest score in its territory. */
export class Explorer {
  private readonly chart: Chart;
  private readonly circuit: Circuit;
  private readonly ripple: Ripple;
  /**
   * The score under which each resistor is in the heap: 0 if it was never looked at, and infinite if it is another
   * agent's. A rise in score is filed at once, and a fall only when the resistor comes to the top.
   */
  private readonly filed: Float64Array;
  private readonly lookedAt: number[] = [];
  private heap = new Heap();

  constructor(chart: Chart, circuit: Circuit) {
    this.chart = chart;
    this.circuit = circuit;
    this.ripple = new Ripple(circuit);
    this.filed = new Float64Array(chart.grid.doors);
  }

  /** Adds what it finds to the chart. Its choices depend on nothing but the plan, the agent and the answers. */
  *explore(plan: Plan, agent: number): Exploration {
    const { chart, ripple, filed } = this;
    const reconsider = (resistor: number, current: number): void => {
      const score = current * plan.urgency[resistor];
      if (score < plan.minScore || score <= filed[resistor]) return;
      this.file(resistor, filed[resistor] > 0 || plan.ownerOf(resistor) === agent ? score : Infinity);
    };
    this.start(plan, agent);

    for (let asked = 0; !chart.solved;) {
      const resistor = this.takeBest(plan);
      if (resistor === null) return;
      const door = this.circuit.doorOf[resistor];
      const implied = chart.implied(door);
      if (implied === null && asked++ === plan.questions) return;
      const open = implied ?? (yield door);
      chart.learn(door, open);
      ripple.follow(resistor, open, plan.reach, reconsider);
    }
  }

  private start(plan: Plan, agent: number): void {
    for (const resistor of this.lookedAt.splice(0)) this.filed[resistor] = 0;
    this.heap = new Heap();
    this.ripple.reset();
    for (const lead of plan.leads[agent]) this.file(lead, this.ripple.current(lead) * plan.urgency[lead]);
  }

  private file(resistor: number, score: number): void {
    if (this.filed[resistor] === 0) this.lookedAt.push(resistor);
    this.filed[resistor] = score;
    if (score < Infinity) this.heap.push(resistor, score);
  }

  private takeBest(plan: Plan): number | null {
    while (this.heap.size > 0) {
      const filedAs = this.heap.highest;
      const resistor = this.heap.pop();
      if (filedAs !== this.filed[resistor] || this.chart.isKnown(this.circuit.doorOf[resistor])) continue;
      const score = this.ripple.current(resistor) * plan.urgency[resistor];
      if (score >= filedAs) return resistor;
      this.file(resistor, score);
    }
    return null;
  }
}
