import { join } from 'node:path';
import { standingsOf } from '../../contest/results/standings.ts';
import { open } from '../../contest/testing/contests.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { importContest } from '../import.ts';
import { smallContest } from './small-contest.ts';

export const jsonFiles = (endpoints: object = smallContest(), prefix = '') =>
  Object.fromEntries(Object.entries(endpoints).map(([name, data]) => [`${prefix}${name}.json`, JSON.stringify(data)]));

export const scratchFile = (name: string, data: string | Uint8Array) => join(scratchFolder({ [name]: data }), name);

export async function imported(source: string) {
  const { file, warnings } = await importContest(join(scratchFolder(), 'imported.tiltyard'), source);
  const contest = open(file);
  const table = (view = {}) => standingsOf(contest, view).rows.map((row) => [row.rank, row.id, row.score, row.penalty]);
  return { contest, warnings, table };
}
