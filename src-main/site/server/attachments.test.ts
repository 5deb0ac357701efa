import { join } from 'node:path';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { icpc, sums } from '../../problems/testing/packages.ts';
import { saveKits } from '../kits.ts';
import { browserAt, minute, stage } from '../testing/stage.ts';

test('attachments go to teams from the start, and nothing else of the package does', async () => {
  const folder = scratchFolder(icpc('', sums, { 'attachments/tools/try.py': 'print(1)' }));
  const { address, at, database, signedIn } = await stage({ problems: [{ problem: folder }] });
  const { api } = await signedIn('Ada');
  const wanted = { problem: database.value('SELECT id FROM problems'), name: 'tools/try.py' };
  expect((await api.problem(wanted)).attachments).toEqual([{ name: 'tools/try.py', bytes: 8 }]);
  expect(await (await api.attachment(wanted)).text()).toBe('print(1)');
  await expect(api.attachment({ ...wanted, name: '../data/secret/1.ans' })).rejects.toThrow('no attachment');
  await expect(browserAt(address).api.attachment(wanted)).rejects.toMatchObject({ status: 401 });
  await at(minute(-1));
  await expect(api.attachment(wanted)).rejects.toThrow();

  const stick = scratchFolder();
  saveKits(database, stick);
  expect(readFileSync(join(stick, `${wanted.problem}-attachments/tools/try.py`), 'utf8')).toBe('print(1)');
});
