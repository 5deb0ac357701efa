import { counted, formatNumber } from '../../../src-shared/format.ts';
import { verdictNames } from '../../../src-shared/run.ts';
import type { CyclesTrace, Ride } from './trace.ts';

const crashes = { edge: 'off the field', wall: 'into a wall', trail: 'into a trail', rider: 'into another rider' };

/** "into a wall", "runtime error". */
export const causeOf = ({ crash, verdict }: Ride): string =>
  crash && crash !== 'fault' ? crashes[crash] : verdictNames[verdict].toLowerCase();

/** The end of a name tells more than its start, which may be a folder. */
export const shortened = (name: string, length: number): string =>
  name.length <= length ? name : `…${name.slice(1 - Math.max(2, Math.floor(length)))}`;

export function resultOf({ winners, rides }: CyclesTrace, nameLength = Infinity): string {
  return winners.length === 1 ? `Victory for ${shortened(rides[winners[0]].name, nameLength)}` : 'A draw';
}

/** What happened in a round, or else how things stand after it. */
export function describeRound(trace: CyclesTrace, round: number): string {
  const { test, rides, counts } = trace;
  if (round === 0) return `${counted(rides.length, 'rider')} on a field of ${test.width} × ${test.height}.`;
  const events = rides.flatMap((ride) => (ride.outIn === round ? `Out: ${ride.name}, ${causeOf(ride)}.` : []));
  if (trace.over && round === trace.rounds) events.push(`${resultOf(trace)}.`);
  else if (round === trace.turnedIn) events.push(`The game turns: ${rides[trace.winners[0]].name} leads from here on.`);
  if (events.length > 0) return events.join(' ');
  const [most, next] = counts[round].toSorted((a, b) => b - a);
  if (most === next) return `The lead is shared, at ${counted(most, 'cell')}.`;
  return `In the lead: ${rides[counts[round].indexOf(most)].name}, by ${counted(most, 'cell')} to ${formatNumber(next)}.`;
}
