// Who has failed under an outside referee, which tells little, and may itself break down or hang over a player.
import type { Limits } from '../../../../src-shared/run.ts';
import { type Ending, type Fault, faultOf, type HostEnding, Refusal, succeeded } from '../../../judge/index.ts';
import type { Seating } from '../game.ts';
import type { Report } from './reports.ts';

type Seat = HostEnding['seats'][number];

const flagged: Fault = {
  verdict: 'WA',
  message:
    'The referee says that the program failed. It broke a rule, did not flush its output, or was too slow by the referee’s own clock.',
};

const isIdle = ({ exceeded }: Ending): boolean => exceeded === 'idle' || exceeded === 'asleep';
const hasLeft = (seat: Seat): boolean => Boolean(seat?.first && !seat.inputEnded && !isIdle(seat.ending));

function faultOfSeat(
  seat: Seat,
  program: Seating['players'][number],
  limits: Limits,
  isFlagged: boolean,
): Fault | null {
  if (program instanceof Refusal) return { verdict: program.verdict, message: program.message };
  // Once its game is over, it does not matter how a program takes the end of its input.
  const counts = seat && (seat.ending.exceeded ? seat.first || !isIdle(seat.ending) : hasLeft(seat));
  const fault = counts ? faultOf(seat.ending, program, limits) : null;
  if (fault || !isFlagged) return fault;
  return counts ? { verdict: 'WA', message: 'The program exited before the game was over.' } : flagged;
}

/** Those that were stopped because nothing moved, in the order in which they were. */
export const idleSeats = (seats: Seat[]): number[] =>
  seats
    .flatMap((seat, at) => (seat?.first && isIdle(seat.ending) ? { at, endedAt: seat.endedAt } : []))
    .sort((a, b) => a.endedAt - b.endedAt)
    .map(({ at }) => at);

export function faultsOf(
  { tool, seats }: HostEnding,
  report: Report | null,
  players: Seating['players'],
  limits: Limits,
): (Fault | null)[] {
  // One that left while others played on has brought the referee down. If all left, the game was over.
  const brokeDown = !report && !succeeded(tool) && !seats.every(hasLeft);
  const faults = seats.map((seat, at) =>
    faultOfSeat(seat, players[at], limits, report?.failed[at] ?? (brokeDown && hasLeft(seat))),
  );

  // A referee that is stuck over one player's fault leaves the others waiting, until they are stopped too.
  const idle = idleSeats(seats);
  const endOf = (at: number): number => seats[at]?.endedAt ?? -Infinity;
  for (const at of idle) {
    const earlier = [...faults.keys()].filter((other) => faults[other] && endOf(other) < endOf(at));
    const hasWon = report?.ranks.every((rank, other) => other === at || rank > report.ranks[at]) && !report.failed[at];
    // No stop has woken the referee, so it shows no more than that the first was asked in vain.
    const isNoCause = !report && isIdle(tool) && (earlier.length > 0 || !seats[at]?.owed);
    const cameAfter = (hasWon || !report) && earlier.some((other) => !idle.includes(other));
    if (isNoCause || cameAfter) faults[at] = null;
  }
  return faults;
}

export interface Blame {
  faults: (Fault | null)[];
  /** Those that are blamed for holding up the game, in the order in which they were stopped. */
  idle: number[];
}

/**
 * Whether a second game shows that the first stopped some players in vain. Unless the last to be stopped holds it up
 * again, and every other fault comes again, it is only a luckier game.
 */
export const clearsRivals = (second: Blame, { faults, idle }: Blame): boolean =>
  second.idle.length < idle.length &&
  second.idle.includes(idle[idle.length - 1]) &&
  faults.every((fault, seat) => !fault || idle.includes(seat) || second.faults[seat] !== null);
