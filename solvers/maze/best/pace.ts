// How many agents play, how long they ask between exchanges, and how hard they think. No clock is consulted: CPU time
// is budgeted in steps of work, which are the same for every agent and on every machine.
import type { Briefing } from '../common/agent.ts';
import { bitsThatFit } from '../common/bits.ts';
import type { Grid } from '../common/grid.ts';
import type { Chart } from './chart.ts';
import { answersThatFit, exchangeRounds } from './exchange.ts';

/** In a more crowded maze, more agents lengthen the exchange by more than they shorten the search. */
const roomsPerAgent = 5;
/** Messages must have room for an epoch of a useful length. The usual 256 characters serve the largest team. */
const bitsPerAgent = 32;

/** K agents are about K to this power times as fast as one, since they ask much that a lone agent would be spared. */
const teamSpeedup = 0.7;
/** Scales the length of an epoch. Found by trial; the best value is flat from 1.2 to 1.8. */
const patience = 1.45;
/** A lone agent exchanges nothing, but gains nothing either from planning more often than this cost would have it. */
const leastOverhead = 0.5;

/** A game is reckoned to need at least this share of the doors, as a lone agent does in the largest maze. */
const usualShare = 1 / 8;
/** That is this many doors. At this load, the next two take an agent about two seconds. */
const fullLoad = 15_000;
/** At full load, a plan may work through this many doors for each question that it serves. */
const doorsPerQuestion = 450;
/** Up to full load, a ripple may visit this many arcs. Reaching further saves no more rounds. */
const longestReach = 2000;
/** A ripple shorter than this would cost less than the rest of a question does. */
const shortestReach = 24;
// Each agent repeats the whole team's thinking, so a larger team than these shares the time that so many would have.
// Ripples give way first: rarer plans mean more questions, which use up most of the time that was saved.
const agentsWithFullRipples = 9;
const agentsWithFullPlans = 26;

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

  // The effort for each question falls with the square of the load, so the total is bounded however long the game is.
  const load = Math.max(chart.grid.doors * usualShare, chart.known + rounds * team.agents) / fullLoad;
  const effort = (funded: number): number => Math.min(1, funded / team.agents) / load ** 2;
  const affordable = chart.grid.doors / (effort(agentsWithFullPlans) * doorsPerQuestion * team.agents);

  return {
    questions: Math.min(Math.ceil(Math.max(ideal, overhead, affordable)), answersThatFit(team)),
    reach: Math.max(shortestReach, Math.floor(Math.min(1, effort(agentsWithFullRipples)) * longestReach)),
  };
}
