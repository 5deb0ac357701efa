import { problemsContract } from './problems.ts';

/** The one API behind the window, the command line and the site. Each area is a file here and one in src-main/api. */
export const contract = {
  problems: problemsContract,
};

export type Contract = typeof contract;
