// Who has failed under an outside referee, which tells little, and may itself break down or hang over a player.
import type { Limits } from '../../../../src-shared/run.ts';
import {
  type Ending,
  type Fault,
  faultOf,
  type HostEnding,
  type Hosting,
  Refusal,
  succeeded,
} from '../../../judge/index.ts';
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
  /** How far each seat had got when it ended. */
  outputBytes: number[];
}

export type Suspects = NonNullable<Hosting['suspects']>;

/**
 * Whom a referee waits for cannot always be seen, so rivals may be stopped first, and in vain. Only the last to be
 * stopped on a guess is beyond doubt, since that let the referee go on. It is a suspect from then on, and the game is
 * played until no stop is in doubt. Each further game has one more suspect, so there is at most one for each seat.
 */
export async function playUntilSure<Game extends Blame>(play: (suspects: Suspects) => Promise<Game>): Promise<Game> {
  const suspects = new Map<number, number>();
  const isSure = ({ idle, outputBytes }: Blame): boolean =>
    idle.every((seat) => outputBytes[seat] >= (suspects.get(seat) ?? Infinity));
  const first = await play(suspects);
  for (let latest = first; ; latest = await play(suspects)) {
    const found = latest.idle.findLast((seat) => !suspects.has(seat));
    if (found !== undefined) suspects.set(found, latest.outputBytes[found]);
    if (isSure(first)) return first;
    if (found === undefined || isSure(latest)) return isLuckier(latest, first, suspects) ? first : latest;
  }
}

/** Whether a player escapes a fault that was surely its own. */
const isLuckier = (later: Blame, { faults, idle }: Blame, suspects: Suspects): boolean =>
  faults.some((fault, seat) => fault && !later.faults[seat] && (suspects.has(seat) || !idle.includes(seat)));
