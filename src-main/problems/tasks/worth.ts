import type { RunResult } from '../../../src-shared/run.ts';
import type { Manifest, Worth } from '../packages/manifest.ts';
import { tidy } from '../packages/score.ts';
import type { Decision } from './protocols.ts';
import type { Score } from './task.ts';

/** The score of an accepted run, or what is wrong with the one that the validator gave. */
function scoreOf({ accepted, given }: Worth, { score, share }: Decision): number | string {
  if (given === 'ignored' || (score === undefined && share === undefined)) {
    return accepted ?? 'gave no score, and the test has no maximum to give instead';
  }
  if (given === 'forbidden') return 'gave a score in a pass-fail group';
  if (score !== undefined && share !== undefined) return 'gave both a score and a multiplier';
  const part = given === 'percent' && score !== undefined ? score / 100 : share;
  if (part !== undefined) {
    if (accepted === null) return 'gave a multiplier, and the test has no maximum';
    return part >= 0 && part <= 1 ? part * accepted : `gave ${tidy(part)} times the maximum score`;
  }
  const value = score ?? 0;
  const beyond = given === 'bounded' && (value < 0 || value > (accepted ?? Infinity) * (1 + 1e-6));
  return beyond ? `gave the score ${value}, outside 0 to ${accepted === null ? 'any' : tidy(accepted)}` : value;
}

/** Turns what became of a run into its verdict and its score. */
export function scored(decision: Decision, worth: Worth | null, { scoring, protocol }: Manifest): Score {
  const { verdict, message, score, share } = decision;
  const lost = (verdict: RunResult['verdict'], message: string): Score => ({
    verdict,
    message: message || 'The validator rejected the output, and gave no reason.',
    cost: null,
    points: verdict === 'JE' ? 0 : (worth?.rejected ?? 0),
  });
  const strict = protocol === 'icpc' && worth && ['bounded', 'forbidden'].includes(worth.given);
  if (verdict === 'WA' && strict && (score ?? share) !== undefined) {
    return lost('JE', 'The validator gave a score to an output that it rejected.');
  }
  if (verdict !== 'AC') return lost(verdict, message);
  // To testlib, no points and a part of them are ways to say that an output is not right.
  if (protocol === 'testlib' && (score === 0 || share === 0 || (!scoring && (share ?? 1) < 1)))
    return lost('WA', message);
  if (!worth) return { verdict, message: '', cost: scoring ? null : (score ?? null), points: scoring ? 0 : 100 };
  const found = scoreOf(worth, decision);
  return typeof found === 'string'
    ? lost('JE', `The validator ${found}.`)
    : { verdict, message: '', cost: found, points: found };
}
