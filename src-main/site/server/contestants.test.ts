import { strToU8, unzipSync, zipSync } from 'fflate';
import { randomBytes } from 'node:crypto';
import { copyFileSync, renameSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { siteLimits } from '../../../src-shared/contract/site-types.ts';
import { Scheduler } from '../../contest/judging/scheduler.ts';
import { changeClock } from '../../contest/setup/clock.ts';
import { updateTeam } from '../../contest/setup/teams.ts';
import { submissionList } from '../../contest/submissions/submissions.ts';
import { hand } from '../../contest/testing/contests.ts';
import { announce, answer } from '../messages.ts';
import { changeSiteSettings } from '../settings.ts';
import { firstPulse, minute, stage, upload } from '../testing/stage.ts';

test('an upload counts once, at the moment it was received, however often and late it is repeated', async () => {
  const { contest, time, signedIn } = await stage();
  const { api } = await signedIn('Ada');
  const sent = upload('5');
  time.now = minute(60) - 1;
  expect(await Promise.all([api.submit(sent), api.submit(sent)])).toEqual([{ id: 1 }, { id: 1 }]);
  time.now = minute(60);
  expect(await api.submit(sent)).toEqual({ id: 1 });
  await expect(api.submit(upload('5'))).rejects.toThrow('The contest is over');
  expect(submissionList(contest).rows).toMatchObject([{ at: minute(60) - 1, counts: true }]);
});

test.skipIf(process.platform === 'win32')('one that the host could not store is dated by its first try', async () => {
  const { contest, time, signedIn } = await stage();
  const { api } = await signedIn('Ada');
  const [sent, swapped] = [upload('5'), upload('6')];
  copyFileSync(contest.file, `${contest.file}.away`);
  rmSync(contest.file);
  time.now = minute(59);
  for (const each of [sent, swapped]) await expect(api.submit(each)).rejects.toMatchObject({ status: 500 });
  time.now = minute(61);
  await expect(api.submit(sent)).rejects.toMatchObject({ status: 500 });
  renameSync(`${contest.file}.away`, contest.file);
  await expect(api.submit({ ...upload('7'), token: swapped.token })).rejects.toThrow('The contest is over');
  expect(await api.submit(sent)).toEqual({ id: 1 });
  expect(submissionList(contest).rows).toMatchObject([{ at: minute(59), counts: true }]);
});

test('the host hears of a full disk once, and in plain words', async () => {
  const { database, signedIn } = await stage();
  const { api } = await signedIn('Ada');
  const told = vi.spyOn(database, 'onNotice');
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  database.exec(`PRAGMA max_page_count = ${database.value('PRAGMA page_count')}`);
  const sent = upload(randomBytes(200_000).toString('hex'));
  for (let tries = 0; tries < 3; tries++) await expect(api.submit(sent)).rejects.toMatchObject({ status: 500 });
  expect(told.mock.calls).toEqual([[expect.stringContaining('the disk is full')]]);
  expect(printed).not.toHaveBeenCalled();
});

test('what cannot be judged, or is past a limit, is refused there and then', async () => {
  const { contest, database, time, signedIn } = await stage({ languages: ['python3', 'binary'] });
  const { api } = await signedIn('Ada');
  const macBinary = Buffer.from(`cffaedfe0c000001${'00'.repeat(4)}02000000${'00'.repeat(64)}`, 'hex');
  const bomb = zipSync({ 'main.py': new Uint8Array(siteLimits.programBytes + 1) });
  const twice = { ...upload('5'), files: [...upload('5').files, ...upload('6').files] };
  for (const [sent, words] of [
    [upload(macBinary, 'a.out'), /built for macOS.*Give its source/],
    [upload(' \n'), /is empty/],
    [upload('int main() {}', 'a.c'), /not allowed in this contest/],
    [upload('5', '../main.py'), /cannot be used as a file's name/],
    [upload('5', 'main.py', 'other'), /no such problem/],
    [{ ...upload('5'), language: 'cobol' }, /no language called/],
    [upload(new Uint8Array(siteLimits.programBytes + 1)), /at most 16 MB/],
    [upload(bomb, 'a.zip'), /16 MB/],
    [upload('PK', 'a.zip'), /a\.zip/],
    [twice, /same name/],
    [upload(zipSync({ 'main.py': strToU8('5'), ['n'.repeat(300)]: strToU8('') }), 'a.zip'), /too long/],
  ] as const) {
    await expect(api.submit(sent)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(words) });
  }
  expect(submissionList(contest).total).toBe(0);

  await api.submit(upload(zipSync({ 'my/main.py': strToU8('5'), 'my/.DS_Store': strToU8('') }), 'MY.ZIP'));
  expect(await api.source({ id: 1 })).toMatchObject([{ path: 'main.py', text: '5' }]);
  for (let count = 1; count < siteLimits.submissionsPerMinute; count++) await api.submit(upload('5'));
  await expect(api.submit(upload('5'))).rejects.toThrow('10 times in a minute');
  time.now += 60_000;
  await api.submit(upload('5'));
  updateTeam(database, '1', { status: 'disqualified' });
  await expect(api.submit(upload('5'))).rejects.toThrow('disqualified');
});

test('the place in the queue and the verdict come by themselves, with as much of each test as the host chose', async () => {
  const { contest, database, at, judge, signedIn } = await stage();
  const { api } = await signedIn('Ada');
  hand(contest, 'Ben', '5', { at: minute(1) });
  const pulses = await api.live();
  await pulses.next();
  const { id } = await api.submit(upload('7 RTE 9'));
  await at(minute(2));
  expect((await pulses.next()).value).toMatchObject({ ahead: { [id]: 1 }, submissions: [{ state: 'waiting' }] });
  await judge();
  await at(minute(3));
  expect((await pulses.next()).value).toMatchObject({ ahead: {}, submissions: [{ verdict: 'RTE', points: 0 }] });

  const tests = async () =>
    (await api.report({ id })).tests.map((t) => [t.name, t.verdict, t.cost, t.cpuMs, t.hasReplay].join());
  const samples = ['sample-1,AC,9,0,true', 'sample-2,AC,9,0,true'];
  expect(await tests()).toEqual([
    ...samples,
    'Secret test 1,AC,,,false',
    'Secret test 2,RTE,,,false',
    'Secret test 3,AC,,,false',
  ]);
  expect((await api.report({ id })).tests[3].message).toMatch(/^It crashed/);
  changeSiteSettings(database, { feedback: 'costs' });
  expect((await tests())[2]).toBe('Secret test 1,AC,7,,false');
  changeSiteSettings(database, { feedback: 'result' });
  await at(minute(4));
  expect(await tests()).toEqual(samples);
  expect((await api.board()).standings.rows[0].cells[0]).toMatchObject({ solved: true, cost: null });
});

test('trial runs cost nothing, go one at a time, and are off where programs are not isolated', async () => {
  const { contest, database, executor, site, signedIn } = await stage({}, { isolated: false });
  const ada = await signedIn('Ada');
  const tryOut = (test: { sample: string } | { text: string }) => ada.api.tryOut({ ...upload('WA'), test });
  await expect(tryOut({ sample: 'sample-1' })).rejects.toThrow('turned trial runs off');
  changeSiteSettings(database, { trials: true });
  await expect(tryOut({ sample: '0' })).rejects.toThrow('no such sample');
  await expect(tryOut({ text: 'NOT 1 WORD' })).rejects.toThrow(/Your test/);
  const { id } = await tryOut({ text: '\ufeffmine\r\n' });
  await expect(tryOut({ sample: 'sample-1' })).rejects.toThrow('one trial run at a time');
  const scheduler = new Scheduler(contest, executor);
  onTestFinished(() => scheduler.stop());
  await vi.waitFor(async () => {
    await site.beat();
    expect((await firstPulse(ada)).trials).toMatchObject([{ id, result: { message: 'WA on Your test' } }]);
  }, 30_000);
  expect((await ada.api.trialReplay({ id })).size).toBe(1024);
  expect([executor.played.length, submissionList(contest).total]).toEqual([1, 0]);
});

test('an answer goes to its team or to all, and never says who asked', async () => {
  const { database, signedIn } = await stage();
  const [ada, ben] = [await signedIn('Ada'), await signedIn('Ben')];
  for (const text of ['One?', 'One?', 'Two?', '3', '4', '5']) await ada.api.ask({ problem: 'string', text });
  await expect(ada.api.ask({ problem: null, text: '6' })).rejects.toThrow('5 unanswered questions');
  answer(database, 1, 'Just for you.', false);
  answer(database, 2, 'For all.', true);
  announce(database, 'Lunch.');
  const { messages } = await firstPulse(ben);
  expect(messages.map(({ question, answer }: any) => [question, answer])).toEqual([
    [null, 'Lunch.'],
    ['Two?', 'For all.'],
  ]);
  expect(JSON.stringify(messages)).not.toContain('Ada');
  expect((await firstPulse(ada)).messages).toHaveLength(6);
});

test('problems and kits appear when the clock starts, in the allowed languages only', async () => {
  const { database, at, signedIn } = await stage({ languages: ['cpp', 'python3'] });
  await at(minute(-1));
  const { api } = await signedIn('Ada');
  const pulses = await api.live();
  expect((await pulses.next()).value.lobby.problems).toEqual([]);
  await at(minute(0));
  expect((await pulses.next()).value).toMatchObject({ now: minute(0), lobby: { problems: [{ id: 'string' }] } });
  expect((await api.languages()).languages.map(({ id }) => id).sort()).toEqual(['cpp', 'python3']);
  const zip = unzipSync(new Uint8Array(await (await api.kit({ problem: 'string', language: 'cpp' })).arrayBuffer()));
  expect(Object.keys(zip).map((path) => path.replace('string-cpp/', ''))).toEqual([
    'main.cpp',
    'README.txt',
    'statement.md',
    'samples/sample-1.txt',
    'samples/sample-2.txt',
  ]);
  await expect(api.kit({ problem: 'string', language: 'java' })).rejects.toThrow('no starter kit');
  changeClock(database, { action: 'set', start: null });
  await expect(api.problem({ problem: 'string' })).rejects.toThrow('has not started');
});
