import { signedPercent } from '../compare/sentence.ts';
import type { TextTable } from '../compare/tables.ts';
import type { Metric } from '../compare/types.ts';
import { counted, formatNumber } from '../format.ts';
import type { Objective } from '../run.ts';
import { type Confirmation, confirmationSentence, headlines } from './confirm.ts';
import type { Effect } from './findings.ts';
import type { Settings } from './knobs.ts';
import type { Launch } from './template.ts';
import type { Tuning } from './tuning.ts';

/** A tuning as far as it has come. */
export interface TuneReport
  extends Omit<Tuning, 'idle' | 'untunedFails'>, Pick<Confirmation, 'ratio' | 'low' | 'high'> {
  problem: string;
  program: string;
  metric: Metric;
  /** What is counted, such as "score" or "questions", and which way is better. */
  measure: string;
  objective: Objective;
  best: Settings | null;
  /** Whether the confirmation showed the best settings to be better than the untuned program. */
  gain: boolean;
  budget: number;
  runs: number;
  /** Those of the runs that were kept from before, and those that a candidate failed. */
  resumed: number;
  failed: number;
  /** What the program is started with, at its best settings and untuned. */
  tuned: Launch | null;
  untuned: Launch;
  isolated: boolean;
  warnings: string[];
}

export function verdictOf(report: TuneReport): { headline: string; sentence: string } {
  const { stage, confirmation, heldBack, measure } = report;
  if (confirmation)
    return { headline: headlines[confirmation.result], sentence: confirmationSentence(confirmation, measure) };
  if (stage !== 'done')
    return {
      headline: 'Not confirmed yet',
      sentence: 'These are the best settings so far, and may only have been lucky.',
    };
  const cause = heldBack === 0 ? 'The only test was needed for the search' : 'The untuned program does not compile';
  return {
    headline: 'Nothing could be confirmed',
    sentence: `${cause}, so the best settings have not been measured against anything.`,
  };
}

export function effortSentence({ runs, budget, resumed, candidates, stage, measure, objective }: TuneReport): string {
  // Candidates are counted once their round is over.
  const among = candidates > 0 ? ` on ${counted(candidates, 'candidate')}` : '';
  const played = `${formatNumber(runs)} of ${counted(budget, 'run')}${among}`;
  return [
    `${stage === 'done' ? 'Played' : 'Stopped after'} ${played}.`,
    `The objective was to ${objective === 'max' ? 'raise' : 'lower'} the ${measure}.`,
    resumed > 0 && `${formatNumber(resumed)} of the runs were kept from before.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function formatEffect(change: number, unit: Effect['unit']): string {
  if (unit === 'share') return signedPercent(change);
  const size = Number(Math.abs(change).toPrecision(3));
  return size < 1e-9 ? '0' : `${change < 0 ? '−' : '+'}${formatNumber(size, 9)}`;
}

export const effectWords = ({ clear, worst, unit }: Effect): string =>
  clear ? `${formatEffect(worst, unit)} at its worst value` : 'no clear effect';

export function knobTable({ effects, best }: TuneReport): TextTable {
  return {
    titles: ['knob', '>best', 'estimated effect'],
    rows: effects.map((effect) => [effect.knob, String(best?.[effect.knob]), effectWords(effect)]),
  };
}

export function leaderTable({ leaders, effects }: TuneReport): TextTable {
  const names = effects.map(({ knob }) => knob);
  return {
    titles: ['candidate', ...names.map((name) => `>${name}`), '>tests', '>failed', '>estimated change'],
    rows: leaders.map(({ settings, tests, failures, change }, place) => [
      String(place + 1),
      ...names.map((name) => String(settings[name])),
      formatNumber(tests),
      formatNumber(failures),
      formatEffect(change, effects[0].unit),
    ]),
  };
}
