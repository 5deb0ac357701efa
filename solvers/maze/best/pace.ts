// How many agents play, how long they ask between exchanges, and how hard they think. No clock is consulted: CPU time
// is budgeted in steps of work, which are the same for every agent and on every machine.
import type { Briefing } from '../common/agent.ts';
import { bitsThatFit } from '../common/bits.ts';
import type { Grid } from '../common/grid.ts';
import type { Chart } from './chart.ts';
import { answersThatFit, exchangeRounds } from './exchange.ts';

/** In a more crowded maze, more agents lengthen the exchange by more than they shorten the search. */
const roomsPerAgent = 12;
/** Messages must have room for an epoch of a useful length. The usual 256 characters serve the largest team. */
const bitsPerAgent = 32;

/** K agents are about K to this power times as fast as one, since they ask much that a lone agent would be spared. */
const teamSpeedup = 0.7;
/** Scales the length of an epoch. Found by trial; the best value is flat from 1.2 to 1.8. */
const patience = 1.45;
/** A lone agent exchanges nothing, but gains nothing either from planning more often than this cost would have it. */
const leastOverhead = 0.25;

/** The CPU time that one agent may use is also shared by the team, once it is larger than this. */
const fullyFundedAgents = 16;
/** The number of epochs times the number of doors that an agent can afford: about two seconds' worth. */
const planningBudget = 8e6;
/** The arcs that all ripples together may visit: about one second's worth. */
const rippleBudget = 5e7;
/** Ripples that reach further than this save no more rounds. */
const longestReach = 2000;

export interface Pace {
  /** How many each agent may ask in this epoch. */
  questions: number;
  /** How many arcs the ripple of an answer may visit. */
  reach: number;
}

export function usefulAgents(grid: Grid, { agents, maxBody }: Briefing): number {
  return Math.max(1, Math.floor(Math.min(agents, grid.rooms / roomsPerAgent, bitsThatFit(maxBody) / bitsPerAgent)));
}

/** `work` is about how many questions a lone agent would still need. */
export function choosePace(chart: Chart, team: Briefing, work: number): Pace {
  // An epoch of E questions loses a fixed overhead to the exchange, and a share of E to asking on stale knowledge.
  // Over the rounds that remain, the sum of the two is least when E is near the geometric mean of overhead and rounds.
  const overhead = Math.max(leastOverhead, exchangeRounds(team.agents));
  const rounds = work / team.agents ** teamSpeedup;
  const ideal = patience * Math.sqrt(overhead * rounds);

  // The budgets are spread over all the doors that the game seems to need. As that grows, the thinking gets cheaper.
  const load = (chart.known + rounds * team.agents) * Math.max(1, team.agents / fullyFundedAgents);
  const affordable = (load * chart.grid.doors) / planningBudget / team.agents;

  return {
    questions: Math.min(Math.ceil(Math.max(ideal, overhead, affordable)), answersThatFit(team)),
    reach: Math.min(longestReach, rippleBudget / load),
  };
}
