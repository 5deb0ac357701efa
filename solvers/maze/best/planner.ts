import type { Briefing } from '../common/agent.ts';
import type { Chart } from './chart.ts';
import { Circuit } from './circuit.ts';
import { Gaps } from './gaps.ts';
import { highest } from './highest.ts';
import { choosePace, type Pace } from './pace.ts';
import { divide } from './territories.ts';
import { Urgency } from './urgency.ts';

/** Most leads go cold as the answers come in, so an agent needs several for each question. */
const leadsPerQuestion = 3.7;
/** A door with twice the score of another draws less than twice the questions to its neighbourhood. */
const weightPower = 0.7;
/** A door becomes a lead in mid-epoch when its score rises to this share of the weakest lead's. */
const admission = 0.3;

/** What the team does in one epoch. Doors go by the numbers of their resistors. */
export interface Plan extends Pace {
  urgency: Float32Array;
  /** For each agent, the doors in its territory that have the highest scores. */
  leads: number[][];
  /** The score that another door needs to become a lead. */
  minScore: number;
  ownerOf(resistor: number): number;
}

export class Planner {
  readonly circuit: Circuit;
  private readonly chart: Chart;
  private readonly team: Briefing;
  private readonly urgency: Urgency;
  private readonly scores: Float32Array;

  constructor(chart: Chart, team: Briefing) {
    this.chart = chart;
    this.team = team;
    this.circuit = new Circuit(chart);
    this.urgency = new Urgency(chart.grid, team.agents);
    this.scores = new Float32Array(chart.grid.doors);
  }

  plan(): Plan {
    const { chart, team, circuit, urgency } = this;
    circuit.update();
    const gaps = new Gaps(circuit);
    urgency.update(circuit, gaps);
    const pace = choosePace(chart, team, gaps.work);

    const scores = this.score();
    const best = highest(scores, leadsPerQuestion * team.agents * pace.questions);
    const x = (resistor: number): number => chart.grid.column[circuit.doorOf[resistor]];
    const y = (resistor: number): number => chart.grid.row[circuit.doorOf[resistor]];
    const sites = best.map((lead) => ({ x: x(lead), y: y(lead), weight: scores[lead] ** weightPower }));
    const territories = divide(sites, team.agents);
    const ownerOf = (resistor: number): number => territories(x(resistor), y(resistor));

    const leads = Array.from({ length: team.agents }, (): number[] => []);
    for (const lead of best) leads[ownerOf(lead)].push(lead);
    const minScore = admission * best.reduce((least, lead) => Math.min(least, scores[lead]), Infinity);
    return { ...pace, urgency: urgency.of, leads, minScore, ownerOf };
  }

  private score(): Float32Array {
    const { network, voltage } = this.circuit;
    const { resistors, from, to } = network;
    for (let resistor = 0; resistor < resistors; resistor++) {
      this.scores[resistor] = Math.abs(voltage[from[resistor]] - voltage[to[resistor]]) * this.urgency.of[resistor];
    }
    return this.scores.subarray(0, resistors);
  }
}
