import { expect, test } from 'vitest';
import { formatTable } from './output.ts';

test("a table's columns line up, however wide a name's signs are", () => {
  const [korean, accented] = ['김민준', 'Zoé'].map((name) => name.normalize('NFD'));
  const rows = ['Ada', '张伟', korean, accented, '🚀'].map((name) => [name, name]);
  expect(formatTable(['Team', '>Rival'], rows).split('\n')).toEqual([
    'Team     Rival',
    'Ada        Ada',
    '张伟      张伟',
    `${korean}  ${korean}`,
    `${accented}        ${accented}`,
    '🚀          🚀',
  ]);
});
