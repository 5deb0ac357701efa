import type { Limits, RunResult } from '../../src-shared/run.ts';
import { quote } from '../../src-shared/text.ts';
import type { Ending } from './ending.ts';
import type { Switchboard } from './switchboard.ts';
import type { Runnable } from './runnable.ts';
import type { Seat } from './seat.ts';
import { type Fault, faultOf, refusalsOf, type Circumstances, sentences } from './verdict.ts';

/** A program that sent a line this shortly before the wall-clock limit was slow rather than idle. */
const recentMs = 500;

function idleAdvice(seat: Seat, runnable: Runnable): string | undefined {
  if (seat.start < seat.end) {
    const line = quote(seat.lines.subarray(seat.start, seat.end));
    return sentences(`It has sent ${line} with no line end: end each line, then flush.`, runnable.flushHint);
  }
  if (seat.closing) return 'It has to exit by itself once it has answered.';
  if (seat.playedBytes > 0) return undefined;
  const causes =
    'It has sent nothing so far: either it did not flush, or it reads more than the judge sends at the start.';
  return sentences(causes, runnable.flushHint);
}

function firstFault(switchboard: Switchboard, endings: Ending[], runnable: Runnable, limits: Limits): Fault | null {
  const { seats, match, breakdown } = switchboard;
  const circumstancesOf = (seat: Seat): Circumstances => ({
    who: seats.length > 1 ? `Agent ${seat.id}` : 'The program',
    when: match.position(),
    idleAdvice: idleAdvice(seat, runnable),
  });

  // Limits are seen to be broken a moment late. What an agent said in that moment does not save it.
  const late = seats.find((seat) => {
    const { exceeded, lastSound } = endings[seat.id];
    return exceeded && ['cpu', 'memory', 'disk'].includes(exceeded) && seat.playedAfter(lastSound);
  });
  if (late) return faultOf(endings[late.id], runnable, limits, circumstancesOf(late));

  if (breakdown) {
    const { seat, excess, waitedMs } = breakdown;
    const circumstances = circumstancesOf(seat);
    const advice = 'Look for a loop that prints without end, or without its line ends.';
    if (excess) return { verdict: 'OLE', message: `${circumstances.who} ${excess} ${circumstances.when}. ${advice}` };
    const ending = endings[seat.id];
    const slow = ending.exceeded === 'asleep' && waitedMs < recentMs;
    const fault = faultOf(slow ? { ...ending, exceeded: 'wall' } : ending, runnable, limits, circumstances);
    if (!fault) throw new Error('the program was stopped in the middle of its game');
    return fault;
  }
  if (match.outcome?.won !== false) return null;
  const refusals = endings.map(refusalsOf).find(Boolean);
  return { verdict: 'WA', message: sentences(match.outcome.message, refusals) };
}

/** The result of a game that is over, and whose processes have all ended. */
export function resultOf(
  switchboard: Switchboard,
  endings: Ending[],
  { runnable, limits, isolated }: { runnable: Runnable; limits: Limits; isolated: boolean },
): RunResult {
  const fault = firstFault(switchboard, endings, runnable, limits);
  const { outcome } = switchboard.match;
  const win = !fault && outcome?.won ? outcome : null;
  const largest = (figure: 'cpuMs' | 'wallMs' | 'memoryKb'): number =>
    Math.round(Math.max(...endings.map((ending) => ending[figure])));
  return {
    verdict: fault?.verdict ?? 'AC',
    cost: win?.cost ?? null,
    points: win?.points ?? 0,
    cpuMs: largest('cpuMs'),
    wallMs: largest('wallMs'),
    memoryKb: largest('memoryKb'),
    ...(endings.length > 1 && { teamCpuMs: Math.round(endings.reduce((sum, ending) => sum + ending.cpuMs, 0)) }),
    message: fault?.message ?? '',
    isolated,
  };
}
