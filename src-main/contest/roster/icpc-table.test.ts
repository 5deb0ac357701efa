import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { overview } from '../overview.ts';
import { newContest } from '../testing/contests.ts';
import { importRoster } from './roster.ts';

const teams = '7\t9001\t4\t"Big" Owls\tHill School\tHS\tNOR\r\n\r\n8\t9002\t\t"Hares, ""Inc"""\r\n';
const expected = {
  groups: [{ id: '4', name: 'The North' }],
  teams: [
    { id: '7', name: '"Big" Owls', organisation: 'Hill School', groups: ['4'] },
    { id: '8', name: 'Hares, "Inc"', groups: [] },
  ],
};

test('a teams.tsv takes the names of its groups from the groups.tsv beside it', async () => {
  const contest = await newContest();
  const folder = scratchFolder({ 'teams.tsv': `teams\t1\t\t\r\n${teams}`, 'groups.tsv': 'groups\t1\n4\tThe North\n' });
  await importRoster(contest.database, { source: { path: join(folder, 'teams.tsv') } });
  expect(overview(contest)).toMatchObject(expected);
});

test("DOMjudge's two files may come one after the other", async () => {
  const contest = await newContest();
  for (const text of [`File_Version\t2\n${teams}`, 'File_Version\t1\n4\tThe North\n']) {
    await importRoster(contest.database, { source: { text } });
  }
  expect(overview(contest)).toMatchObject(expected);
});
