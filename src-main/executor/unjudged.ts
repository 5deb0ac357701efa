import { hostname } from 'node:os';
import { unplayed } from '../../src-shared/run.ts';
import type { Judged } from '../judge/index.ts';

export const judgedBy = hostname();

/** The outcome of a job whose program never played. */
export function unjudged(verdict: 'CE' | 'JE', message: string, isolated = false): Judged {
  return { result: unplayed(verdict, message, isolated), replay: null, judgedBy };
}
