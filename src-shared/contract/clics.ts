import { oc, type } from '@orpc/contract';
import { z } from 'zod';
import { inContest } from './contest-types.ts';

export interface Imported {
  /** The new contest's real, absolute path. */
  file: string;
  problems: number;
  teams: number;
  submissions: number;
  /** What was left out or guessed. The contest's log has them too. */
  warnings: string[];
}

export interface Exported {
  folder: string;
  teams: number;
  submissions: number;
  warnings: string[];
}

export const clicsContract = {
  /** Makes a new contest at `file` from a package's folder or zip, or from an event feed. */
  import: oc.input(inContest.extend({ source: z.string().min(1) })).output(type<Imported>()),
  /** Writes a package into a new folder inside `parent`, named after the contest. */
  export: oc.input(inContest.extend({ parent: z.string().min(1) })).output(type<Exported>()),
};
