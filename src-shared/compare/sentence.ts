import { counted, formatNumber } from '../format.ts';
import type { PairFigures } from './pair.ts';
import { lowerIsBetter, unitOf, type Setup } from './types.ts';

/** A share as a percentage with enough digits that a small one is not 0. */
export function percent(share: number): string {
  const value = Math.abs(share) * 100;
  return `${formatNumber(value, value < 0.095 ? 3 : value < 0.95 ? 2 : value < 100 ? 1 : 0)}%`;
}

/** A share with its sign: "−3.1%". */
export const signedPercent = (share: number): string =>
  Math.abs(share) < 5e-6 ? '0%' : `${share < 0 ? '−' : '+'}${percent(share)}`;

/** "3.1% fewer questions", "12% more CPU time", "a 2% higher score". */
function change(ratio: number, setup: Setup): string {
  const [amount, unit] = [percent(ratio - 1), unitOf(setup)];
  if (unit === 'score') return `a ${amount} ${ratio < 1 ? 'lower' : 'higher'} score`;
  return `${amount} ${ratio >= 1 ? 'more' : setup.metric === 'cpu' ? 'less' : 'fewer'} ${unit}`;
}

/** How a sentence speaks of the pair. Among many pairs, it has to say which this is. */
function wordsFor({ entrants }: Setup, a: string, b: string): Record<'both' | 'they' | 'than' | 'between', string> {
  return entrants.length > 2
    ? { both: `${a} and ${b} both`, they: `${a} and ${b}`, than: ` than ${a}`, between: ` between ${a} and ${b}` }
    : { both: 'both', they: 'they', than: '', between: '' };
}

function failures({ aFailed, bFailed, bothFailed, runs }: PairFigures, setup: Setup, a: string, b: string): string[] {
  const of = (count: number): string => `${formatNumber(count)} of ${counted(runs, 'test')}`;
  return [
    bFailed > 0 && `${b} fails ${of(bFailed)} that ${a} wins`,
    aFailed > 0 && `${a} fails ${of(aFailed)} that ${b} wins`,
    bothFailed > 0 && `${wordsFor(setup, a, b).both} fail ${of(bothFailed)}`,
  ].filter((clause) => clause !== false);
}

function measured(figures: PairFigures, setup: Setup, a: string, b: string): string | null {
  const { they, than, between } = wordsFor(setup, a, b);
  const { ratio, low, high, compared, leader } = figures;
  if (ratio === null) return null;
  const verb = unitOf(setup) === 'score' || !lowerIsBetter(setup) ? 'gets' : 'needs';
  if (low === null || high === null) {
    const seen = ratio === 1 ? `${they} are level` : `${b} ${verb} ${change(ratio, setup)}${than}`;
    return `${seen}, but ${counted(compared, 'test is', 'tests are')} too few to tell`;
  }
  if (leader) {
    const [near, far] = (ratio < 1 ? [high, low] : [low, high]).map((bound) => percent(bound - 1));
    return `${b} ${verb} ${change(ratio, setup)}${than} (${low === high ? 'on every test' : `${near} to ${far}`})`;
  }
  if (low < high) {
    return `no difference was found${between}: ${b} could still ${verb.slice(0, -1)} ${change(low, setup)}, or ${change(high, setup)}`;
  }
  const unseen = percent(1 - 0.05 ** (1 / compared));
  return `no difference was found${between}: they tie on all ${counted(compared, 'test')}, and could still differ on ${unseen} of tests`;
}

/** The result of a pair as one plain sentence, with any failures first. */
export function pairSentence(figures: PairFigures, setup: Setup, a: string, b: string): string {
  const { runs, leader, winner, wonBy, withoutRatio } = figures;
  const { they, between } = wordsFor(setup, a, b);
  if (runs === 0) return `No test has been judged for both${between && ` ${they}`}.`;
  const [failed, measure] = [failures(figures, setup, a, b), measured(figures, setup, a, b)];
  const clauses = [
    failed.join(', and ') + (wonBy === 'failures' ? `, so ${winner === 'a' ? a : b} is better` : ''),
    measure && failed.length > 0 ? `where both win, ${measure}` : measure,
    leader && !winner && 'that does not make up for a failure, so there is no winner',
    withoutRatio &&
      `the percentage is only a guide, since a result is 0 or the signs differ on ${counted(withoutRatio, 'test')}`,
  ].filter(Boolean);
  const sentence = clauses.join('; ') || `no difference was found${between}: both win all ${counted(runs, 'test')}`;
  // A program's name keeps its spelling.
  const named = [a, b].some((name) => sentence.startsWith(`${name} `));
  return `${named ? sentence[0] : sentence[0].toUpperCase()}${sentence.slice(1)}.`;
}
