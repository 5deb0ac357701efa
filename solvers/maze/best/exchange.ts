import { type Briefing, type Play, receive } from '../common/agent.ts';
import { bitsThatFit, pack, unpack } from '../common/bits.ts';

/** The agents stand in a ring. Each passes the answers of so many agents, its own first, this far down the ring. */
export interface Step {
  distance: number;
  agents: number;
}

/** Every step doubles the number of agents whose answers each one holds, until all hold all. */
export function exchangeSteps(agents: number): Step[] {
  const steps: Step[] = [];
  for (let distance = 1; distance < agents; distance *= 2) {
    steps.push({ distance, agents: Math.min(distance, agents - distance) });
  }
  return steps;
}

/** A step takes one round to send and one to receive. */
export function exchangeRounds(agents: number): number {
  return 2 * exchangeSteps(agents).length;
}

/** The most answers for each agent with which every step is still one message. */
export function answersThatFit({ agents, maxBody }: Briefing): number {
  return Math.min(...exchangeSteps(agents).map((step) => Math.floor(bitsThatFit(maxBody) / step.agents)));
}

/** Plays one step. Adds to `answers`, which has up to `length` for each agent, and tells whose it added. */
export function* swap(team: Briefing, step: Step, answers: boolean[][], length: number): Play<number[]> {
  const from = (first: number): number[] => Array.from({ length: step.agents }, (_, i) => (first + i) % team.agents);
  const bits = from(team.id).flatMap((agent) => Array.from({ length }, (_, i) => answers[agent][i] ?? false));
  yield `> ${(team.id + team.agents - step.distance) % team.agents} ${pack(bits)}`;

  const newcomers = from(team.id + step.distance);
  const received = unpack(yield* receive(newcomers[0]));
  newcomers.forEach((agent, index) => (answers[agent] = received.slice(index * length, (index + 1) * length)));
  return newcomers;
}
