import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { encodingOf } from '../../platform/text.ts';
import { overview } from '../overview.ts';
import { hand, newContest } from '../testing/contests.ts';
import { importRoster, previewRoster } from './roster.ts';

const fileOf = (data: string | Uint8Array) => ({ source: { path: join(scratchFolder({ table: data }), 'table') } });

function workbook(rows: (string | number)[][]) {
  const cell = (value: string | number, place: string) =>
    typeof value !== 'string'
      ? `<c r="${place}"><v>${value}</v></c>`
      : `<c r="${place}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const data = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((value, column) => cell(value, `${'ABCD'[column]}${row + 1}`)).join('')}</row>`,
  );
  const schemas = 'http://schemas.openxmlformats.org';
  return zipSync({
    'xl/workbook.xml': strToU8(
      `<workbook xmlns:r="${schemas}/officeDocument/2006/relationships"><sheets><sheet name="Teams" sheetId="1" r:id="r1"/></sheets></workbook>`,
    ),
    'xl/_rels/workbook.xml.rels': strToU8(
      `<Relationships><Relationship Id="r1" Type="${schemas}/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    ),
    'xl/worksheets/sheet1.xml': strToU8(`<worksheet><sheetData>${data.join('')}</sheetData></worksheet>`),
  });
}

const clean = 'id,name,group\n7,Zoë Müller,9a\n8,"Smith, ""J""; jr",9b\n';
const spellings = {
  clean,
  semicolons: 'id;name;group\r\n7;Zoë Müller;9a\r\n8;"Smith, ""J""; jr";9b',
  tabs: 'id\tname\tgroup\n7\tZoë Müller\t9a\n8\tSmith, "J"; jr\t9b\n',
  'a title, empty rows and capitals': `Team\n"Spring, 2031",,\n\n,,\n${clean.replace('id,name,group', ' ID , TEAM NAME ,Class').replace('9a', '9a\n,,\n')}`,
  'a mark and old Mac line ends': `\ufeff${clean.replaceAll('\n', '\r')}`,
  'spaces after the commas': 'id, name, group\n7, Zoë Müller, 9a\n8, "Smith, ""J""; jr", 9b\n',
  'a code fence, loose accents and decimal ids': `\`\`\`csv\n${clean.normalize('NFD').replace('7', '7.0')}\`\`\`\n`,
  'UTF-16': iconv.encode(clean, 'utf-16le', { addBOM: true }),
  'UTF-16 without a mark': iconv.encode(clean, 'utf-16be'),
  'a Windows code page': iconv.encode(clean, 'windows-1252'),
  xlsx: workbook([['Spring'], [], ['id', 'Team', 'group'], [7, 'Zoë Müller', '9a'], [8, 'Smith, "J"; jr', '9b']]),
};

test.each(Object.entries(spellings))('%s gives the same teams', async (_, data) => {
  const contest = await newContest();
  await importRoster(contest.database, fileOf(data));
  expect(overview(contest).teams).toMatchObject([
    { id: '7', name: 'Zoë Müller', groups: ['9a'] },
    { id: '8', name: 'Smith, "J"; jr', groups: ['9b'] },
  ]);
});

test.each([
  ['windows-1252', 'José'],
  ['windows-1252', 'Søren\nFrançois\nStraße\nO’Brien\nÅsa – Ñu\nÉlodie\nSão João'],
  ['windows-1250', 'Łukasz Wójcik\nZofia'],
  ['windows-1250', 'Dvořák\nČerný\nŽofie'],
  ['windows-1254', 'Şahin Yılmaz\nÇağla\nİpek'],
  ['windows-1251', 'Анна'],
  ['windows-1251', 'Иван Петров\nМария Смирнова\nКоманда Ёж'],
  ['windows-1253', 'Γιώργος Παπαδόπουλος\nΜαρία Οικονόμου\nΕλένη'],
  ['shift_jis', '山田太郎\nさくらチーム\n佐藤花子'],
  ['gb18030', '张伟\n王芳\n清华大学一队'],
  ['euc-kr', '김민준\n이서연\n서울 대학교'],
])('%s is recognised from %j', async (encoding, names) => {
  const text = `name\n${names}\n`;
  const bytes = iconv.encode(text, encoding);
  const { decode, guessed } = await encodingOf(bytes);
  expect({ text: decode(bytes), guessed }).toEqual({ text, guessed: true });
});

test('any name stays as it is, and a paste needs no header', async () => {
  const contest = await newContest();
  const names = [
    '"Quoted" team',
    'back\\slash',
    '<img src=x onerror=alert(1)>',
    "'); DROP TABLE teams; --",
    '=1+1',
    'فريق 🏇',
    '__proto__',
    'a, b',
  ];
  await importRoster(contest.database, { source: { text: names.join('\n') } });
  expect(overview(contest).teams.map(({ name }) => name)).toEqual(names);
});

test('a table of one column takes each line whole', async () => {
  const { database } = await newContest();
  const { rows } = await previewRoster(database, fileOf('name\nSmith, J\n"Lee; K"\n'));
  expect(rows.map(({ name, action }) => `${action} ${name}`)).toEqual(['new Smith, J', 'new Lee; K']);
});

test('duplicates, clashes and broken rows are named, and a second import adds nothing', async () => {
  const contest = await newContest();
  hand(contest, 'Old', '1');
  const table = fileOf(
    'name,id,school\nAnna,,\n"Two\nlines",2,\nANNA ,3,\nold,,Hill\nBen,1,\n,5,Hill\nSmith, J,6,Hill\n',
  );
  const { rows } = await importRoster(contest.database, table);
  expect(rows.map(({ line, action, note }) => [line, action, note])).toEqual([
    [2, 'new', ''],
    [3, 'new', ''],
    [5, 'skipped', 'It is a duplicate of line 2.'],
    [6, 'known', ''],
    [7, 'new', 'The id 1 belongs to "Old", so it gets another.'],
    [8, 'skipped', 'It has no name.'],
    [9, 'skipped', expect.stringContaining('more cells')],
  ]);
  await importRoster(contest.database, table);
  expect(overview(contest).teams.map(({ id, name, organisation }) => `${id} ${name} ${organisation}`)).toEqual([
    '1 Old Hill',
    '2 Two lines ',
    '3 Anna ',
    '4 Ben ',
  ]);
});

test('where the names are unclear, it asks, and adds nothing', async () => {
  const { database } = await newContest();
  const both = fileOf('Team,Name\nRed,Anna\n');
  expect(await previewRoster(database, both)).toMatchObject({ nameColumn: null, columns: ['Team', 'Name'], rows: [] });
  await expect(importRoster(database, both)).rejects.toThrow('several columns');
  await expect(importRoster(database, fileOf('Pupil;Year\nAnna;9\n'))).rejects.toThrow('starts with "Pupil", "Year"');
  await expect(importRoster(database, fileOf('name,id\nA,1\n"B,2\nC,3\n'))).rejects.toThrow('Line 3');
  await expect(importRoster(database, fileOf(''))).rejects.toThrow('empty');
  await expect(importRoster(database, fileOf(zipSync({ 'a.txt': strToU8('a') })))).rejects.toThrow('not an xlsx');
  const farCorner = zipSync({ 'xl/worksheets/sheet1.xml': strToU8('<c r="XFD1048576"><v>1</v></c>') });
  await expect(importRoster(database, fileOf(farCorner))).rejects.toThrow('as far out as XFD1048576');
  expect((await importRoster(database, { ...both, column: 'name' })).rows).toMatchObject([
    { name: 'Anna', action: 'new' },
  ]);
});

test('a name whose letters cannot be read makes no team', async () => {
  const { database } = await newContest();
  const { rows } = await previewRoster(database, {
    ...fileOf(Buffer.from('name\nJos\xe9\nAnn\n', 'latin1')),
    encoding: 'utf-8',
  });
  expect(rows.map(({ action }) => action)).toEqual(['skipped', 'new']);
});

test('the largest roster may give each team a group, and half of them ids in the way of the rest', async () => {
  const contest = await newContest();
  const rows = Array.from({ length: 20_000 }, (_, row) => `T${row},G ${row},${row < 10_000 ? 10_001 + row : ''}`);
  await importRoster(contest.database, fileOf(['name,group,id', ...rows].join('\n')));
  const { teams, groups } = overview(contest);
  expect([teams.length, groups.length]).toEqual([20_000, 20_000]);
  await expect(importRoster(contest.database, fileOf('name,group\nLast,More'))).rejects.toThrow(
    'at most 20,000 groups',
  );
  await expect(previewRoster(contest.database, fileOf(`name${',x'.repeat(500)}`))).rejects.toThrow(
    'at most 500 columns',
  );
});

const namesIn = async (source, choice = {}) =>
  (await previewRoster((await newContest()).database, { ...source, ...choice })).rows.map(({ name, groups }) =>
    [name, ...groups].join('/'),
  );

test.each([
  'Surname;First name;Class',
  'Name;Vorname;Klasse',
  'NOM;Prenom;Classe',
  'Apellido(s);Nombre;Grupo',
  'Cognome;Nome;Classe',
  'Sobrenome;Nome;Turma',
  'Nazwisko;Imię;Klasa',
  'SOYADI;Adı;Sınıf',
  'Фамилия;Имя;Класс',
  'last_name;name;class',
])('a surname and a first name are joined under %s', async (titles) => {
  expect(await namesIn(fileOf(`${titles}\nKlein;Anna;9a\nKlein;Ben;9.0\n;Cher;9,0\n`))).toEqual([
    'Anna Klein/9a',
    'Ben Klein/9',
    'Cher/9',
  ]);
});

test.each([
  ['姓,名\n山田,太郎', {}, '山田太郎'],
  ['Nombre,Primer apellido,Segundo apellido\nAna,Ruiz,Gil', {}, 'Ana Ruiz Gil'],
  ['Name,First name\nAnna Klein,Anna', {}, 'Anna Klein'],
  ['Team,Class\n404.0,1.00E+01', {}, '404/10'],
  ['Team,Class\n2.5,5e2', {}, '2.5/5e2'],
  ['Team,Nombre\nRed,Ana', {}, 'Red'],
  ['Team,First name,Surname\nRed,Anna,Klein', {}, 'Red'],
  ['Name,First name,Surname\nAnna K.,Anna,Klein', {}, 'Anna K.'],
  ['Surname,First name\nKlein,Anna', { column: 'first name' }, 'Anna'],
  ['Kin,Called\nKlein,Anna', { column: 'called', surname: 'kin' }, 'Anna Klein'],
  ['Klein;Anna;x', { header: false, column: '2', surname: '1' }, 'Anna Klein'],
])('%j with the choice %j names %s', async (text, choice, name) => {
  expect(await namesIn(fileOf(text), choice)).toEqual([name]);
});

test.each([
  ['1\tAnna\tKlein\t9a\n2\tBen\tOrtiz\t9b', {}, ['Anna Klein/9a', 'Ben Ortiz/9b']],
  ['Anna Klein;9a\nBen Ortiz;9b', {}, ['Anna Klein/9a', 'Ben Ortiz/9b']],
  ['Anna\tHill\nBen\tHill\nAd\tHill', {}, ['Anna', 'Ben', 'Ad']],
  ['Klein, Anna\nOrtiz, Ben', {}, ['Klein, Anna', 'Ortiz, Ben']],
  ['Klein\tAnna\nOrtiz\tBen', { column: 'Column 2', surname: 'Column 1' }, ['Anna Klein', 'Ben Ortiz']],
  ['Pupil\tYear\nAnna\t9', { header: true, column: 'Pupil' }, ['Anna']],
])('the pasted columns %j lose no pupil', async (text, choice, names) => {
  expect(await namesIn({ source: { text } }, choice)).toEqual(names);
});

test("a workbook's numbers read as its cells show them", async () => {
  const stored = (digits: string) => ({ toString: () => digits }) as unknown as number;
  const cells = ['2.0231234E7', '404.0', '10.199999999999999'].map(stored);
  const { rows } = await previewRoster(
    (await newContest()).database,
    fileOf(workbook([['id', 'name', 'group'], cells])),
  );
  expect(rows).toMatchObject([{ id: '20231234', name: '404', groups: ['10.2'] }]);
});

test('a skipped row shows only the start of a huge name', async () => {
  expect(await namesIn(fileOf(`name\n${'x'.repeat(100_000)}`))).toEqual([`${'x'.repeat(200)}…`]);
});
