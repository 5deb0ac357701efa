import { strToU8, zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lastOf } from '../../platform/progress.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import type { Contest } from '../contest.ts';
import { overview } from '../overview.ts';
import { addTeam } from '../setup/teams.ts';
import { sourceOf, submissionList } from '../submissions/submissions.ts';
import { newContest, threeTests } from '../testing/contests.ts';
import { collect } from './collect.ts';
import { watchFolder } from './watch.ts';

const main = (tag: string) => `int main() {} // ${tag}`;
const files = {
  'anna_k/String.CPP': main('anna'),
  'anna_k/string.docx': 'PK\x03\x04',
  'anna_k/MAZE/main.py': 'import helper',
  'anna_k/MAZE/helper.py': 'pass',
  'anna_k/.DS_Store': 'litter',
  '__MACOSX/anna_k/._String.CPP': 'litter',
  'Ben/Thumbs.db': 'litter',
  'Ben/maze.cpp.txt': main('ben'),
  'Ben/string.c': main('old'),
  'Ben/string.py': 'pass',
  'Cleo/maze/one.cpp': main('1'),
  'Cleo/maze/two.cpp': main('2'),
  'Cleo/homework/string.c': main('cleo'),
  'jo_a/string.c': main('jo'),
  'maze.cpp': main('stray'),
};

async function classroom(settings = {}) {
  const contest = await newContest({
    problems: [{ problem: 'string', testPaths: threeTests() }, { problem: 'maze' }],
    ...settings,
  });
  for (const name of ['Anna K.', 'Jo A', 'Joa']) addTeam(contest.database, { name });
  return contest;
}

const zipOf = (entries: Record<string, string>, wrapper = '') => {
  const zip = zipSync(
    Object.fromEntries(Object.entries(entries).map(([path, text]) => [wrapper + path, strToU8(text)])),
  );
  return join(scratchFolder({ 'all.zip': zip }), 'all.zip');
};

test.each([
  ['a folder', () => scratchFolder(files), ''],
  ['a zip with a wrapping folder', () => zipOf(files, 'Class 9/'), 'Class 9/'],
])('%s gives its programs once, and a reason for every other file', async (_, make, wrapper) => {
  const contest = await classroom();
  const path = make();
  const preview = await collect(contest.database, { path }, { preview: true });
  expect(overview(contest).submissions).toBe(0);
  expect(preview.folders.map(({ folder, match }) => `${folder} ${match}`)).toEqual([
    'Ben new',
    'Cleo new',
    'anna_k similar',
    'jo_a ambiguous',
  ]);
  expect(preview.programs).toMatchObject([
    { team: 'Anna K.', problem: 'maze' },
    { team: 'Anna K.', problem: 'string' },
  ]);
  const reasons = {
    'anna_k/string.docx': 'office document',
    'Ben/maze.cpp.txt': 'two extensions',
    'Ben/string.c': 'two candidates',
    'Ben/string.py': 'two candidates',
    'Cleo/homework/string.c': 'misplaced',
    'Cleo/maze/one.cpp': 'two candidates',
    'Cleo/maze/two.cpp': 'two candidates',
    'jo_a/string.c': 'Jo A, Joa',
    'maze.cpp': 'misplaced',
  };
  expect(preview.skipped).toMatchObject(
    Object.entries(reasons).map(([file, reason]) => ({
      path: wrapper + file,
      reason: expect.stringContaining(reason),
    })),
  );

  const byHand = {
    path,
    folders: [
      { folder: 'jo_a', team: 'Joa' },
      { folder: 'Cleo', team: null },
    ],
    files: [
      { path: `${wrapper}Ben/maze.cpp.txt`, team: 'Ben', problem: 'maze' },
      { path: `${wrapper}Ben/string.py`, team: 'ben', problem: 'String' },
    ],
  };
  await collect(contest.database, byHand);
  expect((await collect(contest.database, byHand)).programs.map(({ known }) => known)).toEqual(Array(5).fill(true));
  const { rows } = submissionList(contest);
  expect(rows.map((row) => `${row.teamName} ${row.problem} ${row.language}`).sort()).toEqual([
    'Anna K. maze python3',
    'Anna K. string cpp',
    'Ben maze cpp',
    'Ben string python3',
    'Joa string c',
  ]);
  expect(
    (await sourceOf(contest, rows.find(({ program }) => program === 'MAZE')!.id)).map((file) => file.path),
  ).toEqual(['helper.py', 'main.py']);
});

test("a collection after the end counts as of the contest's last moment, unless the host says otherwise", async () => {
  const contest = await classroom({ clock: { start: 5000, lengthMs: 1000, freezeMs: 0, pauses: [], thawed: false } });
  await collect(contest.database, { path: scratchFolder({ 'a/maze.c': main('a') }) });
  await collect(contest.database, { path: scratchFolder({ 'a/maze.c': main('b') }), at: 7000 });
  expect(submissionList(contest).rows).toMatchObject([
    { time: 2000, counts: false },
    { time: 999, counts: true },
  ]);
});

test('links and paths that lead outside are reported, and never followed', async () => {
  const contest = await classroom();
  const folder = scratchFolder({ 'secret.c': main('host'), 'stick/a/maze.c': main('a') });
  symlinkSync(join(folder, 'secret.c'), join(folder, 'stick/a/string.c'));
  expect((await collect(contest.database, { path: join(folder, 'stick') })).skipped).toMatchObject([
    { path: 'a/string.c', reason: expect.stringContaining('link') },
  ]);
  const { skipped } = await collect(contest.database, { path: zipOf({ '../b/maze.c': main('b') }) });
  expect([skipped[0].reason, overview(contest).submissions]).toEqual(['Its path leads out of the archive.', 1]);
});

test('a watched folder may come, change and go', async () => {
  const contest = await classroom();
  const stick = join(scratchFolder(), 'stick');
  const stop = new AbortController();
  let latest: unknown;
  const watching = lastOf(
    watchFolder(contest.database, { path: stick }, stop.signal, 10),
    ({ folder }) => (latest = folder),
  );
  onTestFinished(async () => void (stop.abort(), await watching));
  const reaches = (state: object) =>
    vi.waitFor(() => expect(latest).toMatchObject(state), { timeout: 60_000, interval: 10 });
  await reaches({ error: expect.stringContaining('no such file') });
  mkdirSync(join(stick, 'a'), { recursive: true });
  writeFileSync(join(stick, 'a/maze.c'), main('1'));
  await reaches({ added: 1, error: null });
  writeFileSync(join(stick, 'a/maze.c'), main('second'));
  await reaches({ added: 2 });
  renameSync(stick, `${stick}-out`);
  await reaches({ error: expect.any(String) });
  renameSync(`${stick}-out`, stick);
  await reaches({ added: 2, error: null });
});

/** A zip as Windows packs it: its names are in a code page, and it does not say so. */
function windowsZip(encoding: string, ...paths: string[]) {
  const names = paths.map((path) => iconv.encode(path, encoding));
  const standIns = names.map((name, index) => `${index}`.padEnd(name.length, '@'));
  const data = Buffer.from(zipSync(Object.fromEntries(standIns.map((name) => [name, strToU8(main(name[0]))]))));
  standIns.forEach((name, index) => [0, 1].forEach(() => names[index].copy(data, data.indexOf(name))));
  return join(scratchFolder({ 'in.zip': data }), 'in.zip');
}

test.each([
  ['cp866', 'Синие киты'],
  ['cp850', 'Müller'],
  ['cp852', 'Łukasz Wójcik'],
  ['gbk', '清华大学一队'],
  // The second byte of ソ is a backslash.
  ['shift_jis', 'ソラのチーム'],
])(
  'a name in %s reaches its team, and makes one only once the host has said how it is written',
  async (encoding, name) => {
    const path = windowsZip(encoding, `${name}/string.cpp`, 'Red/string.cpp');
    const teams = (contest: Contest) =>
      overview(contest)
        .teams.map((team) => team.name)
        .sort();
    const [listed, unlisted] = [await newContest(), await newContest()];
    addTeam(listed.database, { name });
    expect((await collect(listed.database, { path })).programs.map(({ team }) => team).sort()).toEqual(
      [name, 'Red'].sort(),
    );

    const unsure = await collect(unlisted.database, { path });
    expect(unsure).toMatchObject({
      guessedEncoding: expect.any(String),
      skipped: [{ reason: expect.stringContaining('may be misread') }],
    });
    expect(teams(unlisted)).toEqual(['Red']);
    expect((await collect(unlisted.database, { path, encoding })).guessedEncoding).toBe(null);
    expect(teams(unlisted)).toEqual([name, 'Red'].sort());
  },
);

test('names in UTF-8 that a zip does not mark, as macOS writes them, are no guess', async () => {
  const { database } = await newContest();
  const { programs, guessedEncoding } = await collect(database, { path: windowsZip('utf-8', 'Zoë/string.cpp') });
  expect([programs[0].team, guessedEncoding]).toEqual(['Zoë', null]);
});

test('the jury reads a source in a code page as its author did', async () => {
  const contest = await newContest();
  const text = `// Считаем сумму двух чисел\n${main('')}`;
  await collect(contest.database, { path: scratchFolder({ 'a/string.cpp': iconv.encode(text, 'cp1251') }) });
  expect(await sourceOf(contest, 1)).toMatchObject([{ text }]);
});
