import { randomBytes } from 'node:crypto';
import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hashOf } from '../platform/blobs.ts';
import { homeFolder } from '../platform/paths.ts';
import { tiltyard } from '../platform/testing/cli.ts';
import { mounted } from '../platform/testing/disk.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { backUp, findBackup, listBackups } from '../store/backups.ts';
import { restoreBackup } from './backups.ts';
import { type Contest, withContest } from './contest.ts';
import { isTrusted } from './judging/trust.ts';
import { overview } from './overview.ts';
import { createContest } from './setup/create.ts';
import { hand, newContest, open, ScriptedExecutor } from './testing/contests.ts';

/** Windows lets no one rename or delete a file that is open. */
const whileOpen = test.skipIf(process.platform === 'win32');
const beside = (file: string, name: string) => join(dirname(file), name);
const folderOf = (file: string) => fs.readdirSync(dirname(file));

async function teamsIn(file: string) {
  const contest = open(file);
  expect(contest.database.value('PRAGMA integrity_check')).toBe('ok');
  const names = overview(contest).teams.map(({ name }) => name);
  await contest.close();
  return names.join('');
}

const copyOf = (file: string, to = join(scratchFolder(), 'copy')) => (fs.copyFileSync(file, to), to);

async function busyContest() {
  const contest = await newContest();
  hand(contest, 'a', '1');
  return contest;
}

/** A change that is in the log alone. */
const handUnfolded = (contest: Contest, team: string) =>
  contest.database.write(() => hand(contest, team, '1'), { durable: false });

test('what is acknowledged is in the file itself', async () => {
  const contest = await busyContest();
  expect(await teamsIn(copyOf(contest.file))).toBe('a');
  await contest.database.writeAside(() => hand(contest, 'b', '1'));
  expect(await teamsIn(copyOf(contest.file))).toBe('ab');
});

whileOpen('a renamed contest is followed, and another process can use it under its new name', async () => {
  const contest = await busyContest();
  const [before, after] = [contest.file, beside(contest.file, 'final.tiltyard')];
  handUnfolded(contest, 'b');
  fs.renameSync(before, after);
  const program = join(scratchFolder({ 'main.py': '1' }), 'main.py');
  expect((await tiltyard('contest', 'submit', after, 'c', 'string', program)).stderr).toBe('');
  hand(contest, 'd', '1');
  expect(overview(contest)).toMatchObject({ file: after, fileNotice: { text: expect.stringContaining(after) } });
  expect(isTrusted(after, contest.id)).toBe(true);
  await contest.close();
  expect([folderOf(after), await teamsIn(after)]).toEqual([['final.tiltyard'], 'abcd']);
});

test.runIf(process.platform === 'linux')('so is one whose folder moves, or whose log is deleted', async () => {
  const contest = await busyContest();
  const second = open(contest.file);
  handUnfolded(second, 'b');
  const folder = join(scratchFolder(), 'moved');
  fs.renameSync(dirname(contest.file), folder);
  handUnfolded(contest, 'c');
  fs.rmSync(`${contest.file}-wal`);
  hand(second, 'd', '1');
  await Promise.all([contest.close(), second.close()]);
  expect([fs.readdirSync(folder), await teamsIn(join(folder, 'class.tiltyard'))]).toEqual([['class.tiltyard'], 'abcd']);
});

whileOpen('an older copy that takes its place is set aside, by one of all who have it open', async () => {
  const contest = await busyContest();
  const { file } = contest;
  const second = open(file);
  const older = copyOf(file);
  hand(second, 'b', '1');
  fs.renameSync(older, file);
  hand(contest, 'c', '1');
  hand(second, 'd', '1');
  expect(contest.database.notice).toContain('replaced by an older copy');
  // Twice, with no change between.
  for (const each of [second, contest]) {
    fs.renameSync(copyOf(file), file);
    expect(each.database.locate()).toBeNull();
    expect(folderOf(file)).toContain('class.tiltyard-wal');
  }
  hand(second, 'e', '1');
  await Promise.all([contest.close(), second.close()]);
  expect(folderOf(file)).toEqual(['class older copy.tiltyard', 'class.tiltyard']);
  expect([await teamsIn(file), await teamsIn(beside(file, 'class older copy.tiltyard'))]).toEqual(['abcde', 'a']);
});

whileOpen('one that leaves its disk takes no changes, is rescued, and goes on when it is back', async () => {
  const contest = await busyContest();
  const { file } = contest;
  const away = copyOf(file);
  hand(contest, 'b', '1');
  fs.rmSync(file);
  expect(() => hand(contest, 'x', '1')).toThrow('deleted or moved to another disk');
  expect([overview(contest).fileNotice?.lost, folderOf(file)]).toEqual([true, []]);
  const [rescue] = listBackups(away);
  const restored = restoreBackup(away, rescue.id);
  expect([rescue.reason, await teamsIn(restored)]).toEqual(['rescue', 'ab']);
  fs.renameSync(away, file);
  hand(contest, 'c', '1');
  await contest.close();
  expect(await teamsIn(file)).toBe('abc');
});

whileOpen.each([
  ['another contest is moved onto it', fs.renameSync, false],
  ['another contest is written into it', fs.copyFileSync, false],
  ['an older copy is written into it', fs.copyFileSync, true],
])('when %s, nothing is acknowledged and the newcomer is unharmed', async (_, put, isCopy) => {
  const contest = await busyContest();
  const other = isCopy ? contest : await busyContest();
  // Another contest may well have come further.
  if (!isCopy) for (let count = 0; count < 9; count++) other.database.write(() => {});
  const newcomer = copyOf(other.file);
  const bytes = fs.readFileSync(newcomer);
  hand(contest, 'b', '1');
  handUnfolded(contest, 'c');
  put(newcomer, contest.file);
  expect(() => hand(contest, 'x', '1')).toThrow('replaced by another file');
  await contest.close();
  expect(fs.readFileSync(contest.file).equals(bytes)).toBe(true);
  expect(await teamsIn(contest.file)).toBe('a');
});

test('after a crash, a log is played into the file that it continues, and into no other', async () => {
  const contest = await busyContest();
  const older = copyOf(contest.file);
  const { id } = await backUp(contest.file, 'manual');
  hand(contest, 'b', '1');
  hand(contest, 'c', '1');
  handUnfolded(contest, 'd');
  const crashed = () => {
    const folder = scratchFolder();
    fs.cpSync(dirname(contest.file), folder, { recursive: true });
    return join(folder, basename(contest.file));
  };
  const [untouched, renamed, copied, restored] = [crashed(), crashed(), crashed(), crashed()];
  expect(await teamsIn(untouched)).toBe('abcd');
  fs.renameSync(renamed, beside(renamed, 'new.tiltyard'));
  expect(await teamsIn(beside(renamed, 'new.tiltyard'))).toBe('abcd');
  fs.copyFileSync(older, copied);
  expect(await teamsIn(copied)).toBe('a');

  fs.renameSync(restored, beside(restored, 'crashed.tiltyard'));
  fs.renameSync(restoreBackup(contest.file, id, beside(restored, 'backup')), restored);
  expect((await tiltyard('contest', 'standings', restored)).stderr).toContain('left by another file');
  expect([await teamsIn(restored), await teamsIn(beside(restored, 'crashed.tiltyard'))]).toEqual(['a', 'abcd']);
});

test('on a disk with room for the log alone, a change is refused and the file stays whole', async ({ skip }) => {
  const made = await busyContest();
  await made.close();
  const contest = open(
    copyOf(made.file, join(mounted(`size=${fs.statSync(made.file).size + 1_500_000}`, skip), 'c.tiltyard')),
  );
  expect(() => hand(contest, 'x', randomBytes(500_000).toString('hex'))).toThrow('the disk is full');
  expect(await teamsIn(copyOf(contest.file))).toBe('a');
});

test('a log that has filled the disk gives its room back to the file', async ({ skip }) => {
  const made = await busyContest();
  await made.close();
  const disk = mounted(`size=${fs.statSync(made.file).size + 3_000_000}`, skip);
  const contest = open(copyOf(made.file, join(disk, 'c.tiltyard')));
  hand(contest, 'b', randomBytes(600_000).toString('hex'));
  expect(() => fs.writeFileSync(join(disk, 'filler'), Buffer.alloc(3_000_000))).toThrow('ENOSPC');
  const handMore = () => hand(contest, 'c', randomBytes(50_000).toString('hex'));
  expect(handMore).toThrow('the disk is full');
  handMore();
  expect(await teamsIn(copyOf(contest.file))).toBe('abc');
});

test('backups stay with their contest: not with its path, nor with a copy', async () => {
  const contest = await busyContest();
  await contest.close();
  const { file } = contest;
  const { id } = await backUp(file, 'manual');
  const ids = (path: string) => listBackups(path).map((backup) => backup.id);
  expect(ids(copyOf(file))).toEqual([]);
  const renamed = beside(file, 'final.tiltyard');
  fs.renameSync(file, renamed);
  await createContest(file, { problems: [{ problem: 'string' }] }, new ScriptedExecutor());
  expect([ids(renamed), ids(file)]).toEqual([[id], []]);
  expect(await teamsIn(restoreBackup(renamed, id))).toBe('a');
});

test('a backup of the first release is found, also after a rename, and restored', async () => {
  const data = gunzipSync(fs.readFileSync(join(import.meta.dirname, 'fixtures', 'format-1.tiltyard.gz')));
  const renamed = join(scratchFolder({ 'final.tiltyard': data }), 'final.tiltyard');
  const file = beside(renamed, 'old.tiltyard');
  fs.writeFileSync(join(homeFolder('backups', hashOf(file).slice(0, 16)), '1000-manual.tiltyard'), data);
  for (const path of [file, renamed]) {
    expect(listBackups(path)).toContainEqual({
      id: '1000-manual.tiltyard',
      at: 1000,
      reason: 'manual',
      bytes: data.length,
    });
    expect(await teamsIn(restoreBackup(path, '1000-manual.tiltyard'))).toContain('Thrifty');
  }
});

test("backups hold a contest's tests once, and each restores all that it held", async () => {
  const contest = await busyContest();
  const size = 4_000_000;
  contest.blobs.put(randomBytes(size));
  const stored = () =>
    fs
      .readdirSync(homeFolder('backups'), { recursive: true, encoding: 'utf8' })
      .reduce((sum, name) => sum + fs.statSync(join(homeFolder('backups'), name)).size, 0);
  const dump = ({ database }: Contest) =>
    database
      .all<{ type: string; name: string }>('SELECT type, name, sql FROM sqlite_schema ORDER BY name')
      .map((part) => {
        const columns = part.name === 'blobs' ? 'hash, length(data), hex(substr(data, -50))' : '*';
        const rows = part.type === 'table' ? database.all(`SELECT ${columns} FROM ${part.name}`) : [];
        return [part, rows.map((row) => JSON.stringify(row)).sort()];
      });
  const before = stored();
  const made = [];
  for (const team of 'bcd') {
    hand(contest, team, `${made.length + 2}`);
    made.push({ ...(await backUp(contest.file, 'manual')), held: dump(contest) });
  }
  expect(stored() - before).toBeLessThan(1.3 * size);
  for (const { id, bytes, held } of made) {
    expect(bytes).toBeGreaterThan(size);
    expect(await withContest(restoreBackup(contest.file, id), dump)).toEqual(held);
  }
  fs.rmSync(homeFolder('backups', 'shared'), { recursive: true });
  expect(() => restoreBackup(contest.file, made[0].id)).toThrow('is gone');
});

test('what backups share goes a month after its last use, once no backup needs it', async () => {
  const shared = homeFolder('backups', 'shared');
  async function backedUp({ days = 40, deleted = true }) {
    const contest = await busyContest();
    contest.blobs.put(randomBytes(1_100_000));
    const { id } = await backUp(contest.file, 'manual');
    if (deleted) fs.rmSync(findBackup(contest.file, id)!);
    return { contest, id, days, pool: join(shared, `${hashOf(contest.id).slice(0, 16)}.sqlite`) };
  }
  const all = [await backedUp({ deleted: false }), await backedUp({ days: 20 }), await backedUp({})];
  for (const { pool, days } of all) fs.utimesSync(pool, 0, Date.now() / 1000 - days * 86_400);
  await backUp((await busyContest()).file, 'manual');
  expect(all.map(({ pool }) => fs.existsSync(pool))).toEqual([true, true, false]);
  expect(await teamsIn(restoreBackup(all[0].contest.file, all[0].id))).toBe('a');
});
