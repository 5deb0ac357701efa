import { call } from '@orpc/server';
import { expect, test, vi } from 'vitest';
import { contract } from '../../../src-shared/contract/index.ts';
import { siteContract } from '../../../src-shared/contract/site.ts';
import { Scheduler } from '../../contest/judging/scheduler.ts';
import { changeClock } from '../../contest/setup/clock.ts';
import { updateTeam } from '../../contest/setup/teams.ts';
import { overrideResult } from '../../contest/judging/rulings.ts';
import { ScriptedExecutor } from '../../contest/testing/contests.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { waitingTrials } from '../../store/trials.ts';
import { answer } from '../messages.ts';
import { changeSiteSettings } from '../settings.ts';
import { type Browser, browserAt, everyCall, firstPulse, minute, stage, upload } from '../testing/stage.ts';
import { siteRouter } from './routes.ts';

/** The routes that answer, apart from those that everyone must always have. */
async function answeredTo(browser: Browser, aim: object) {
  await firstPulse(browser);
  const names = [];
  for (const [name, send] of Object.entries(everyCall(browser, aim))) {
    const refused = (error: any) => (expect(error.status, `${name}: ${error.message}`).toBeLessThan(500), false);
    if (await send().then(() => true, refused)) names.push(name);
  }
  expect(names).toContain('signIn');
  return names.filter((name) => name !== 'signIn').join(' ');
}

test('every route is walked as a stranger, a rival and the owner, at every stage, and none tells a secret', async () => {
  const testPaths = [scratchFolder({ 'name-of-secret.txt': 'textofsecret' })];
  const { contest, address, database, time, judge, signedIn, at, codeOf } = await stage({
    seed: 'seed-of-secret',
    languages: ['python3'],
    problems: [{ problem: 'string', testPaths }],
  });
  const [stranger, owner, rival] = [browserAt(address), await signedIn('Owner'), await signedIn('Rival')];
  expect([...Object.keys(everyCall(stranger)), 'live', 'signOut'].sort()).toEqual(Object.keys(siteContract).sort());
  const code = codeOf('Spare');
  const answered = (browser: Browser, aim = {}) => answeredTo(browser, { code, ...aim });

  await owner.api.submit(upload('WA owner=private', 'owner-private.py'));
  await owner.api.tryOut({ ...upload('3 owner=private'), test: { text: 'abc' } });
  await owner.api.ask({ problem: 'string', text: 'owner-private question' });
  answer(database, 1, 'owner-private answer', false);
  overrideResult(database, { submission: 1, verdict: 'WA', points: 1, reason: 'reason-of-secret' });
  await judge();
  const walk = async (now: number) => {
    // A trial run that waits would keep its team from making another.
    const scheduler = new Scheduler(contest, new ScriptedExecutor());
    await vi.waitFor(() => expect(waitingTrials(database)).toEqual([]), 30_000).finally(() => scheduler.stop());
    await at(now);
    return { stranger: await answered(stranger), rival: await answered(rival), owner: await answered(owner) };
  };
  const heardBy = async (...browsers: Browser[]) => {
    const pulses = await Promise.all(browsers.map(firstPulse));
    return JSON.stringify([pulses, await Promise.all(browsers.flatMap(({ heard }) => heard))]);
  };

  const early = 'board languages ask';
  expect(await walk(minute(-1))).toEqual({ stranger: 'board', rival: early, owner: early });
  expect(await heardBy(stranger, rival)).not.toMatch(/Guess the string|"string/);
  const during = {
    stranger: 'board',
    rival: `${early} problem kit submit tryOut`,
    owner: `${early} problem kit submit report source tryOut trialReplay`,
  };
  expect(await walk(minute(10))).toEqual(during);
  expect(await walk(minute(50))).toEqual(during);
  const after = { ...during, rival: during.rival.replace(' submit', ''), owner: during.owner.replace(' submit', '') };
  expect(await walk(minute(61))).toEqual(after);
  expect(() => changeSiteSettings(database, { replaysOpen: true })).toThrow('Lift the freeze first');
  changeClock(database, { action: 'thaw' });
  expect(await walk(minute(62))).toEqual(after);

  // A sample's replay is the owner's, and no one else's.
  expect(await answered(owner, { position: -1 })).toContain(' replay ');
  expect(await answered(rival, { position: -1 })).not.toContain(' replay ');
  expect(await heardBy(owner)).toContain('WA on sample-1');
  expect(await heardBy(stranger, rival, owner)).not.toMatch(/-of-secret|textofsecret|class\.tiltyard|"script"/);
  expect(await heardBy(stranger, rival)).not.toMatch(new RegExp(`owner.private|${codeOf('Owner')}`));

  changeSiteSettings(database, { replaysOpen: true });
  const open = ' openReport openReplay';
  expect(await walk(minute(63))).toEqual({
    stranger: `board${open}`,
    rival: after.rival + open,
    owner: after.owner.replace('source', 'source replay') + open,
  });
  expect(await heardBy(stranger)).toContain('WA on name-of-secret');
  expect(await heardBy(stranger, rival)).not.toMatch(/owner=private|seed-of-secret|reason-of-secret/);

  updateTeam(database, '1', { status: 'hidden' });
  expect(await answered(stranger)).toBe('board');
  updateTeam(database, '1', { status: 'ranked' });
  time.now = minute(30);
  expect(await answered(stranger), 'a contest that runs again closes its replays').toBe('board');

  await expect(stranger.api.signOut()).rejects.toMatchObject({ status: 401 });
  const { cookie } = rival.jar;
  await rival.api.signOut();
  rival.jar.cookie = cookie;
  expect(await answered(rival)).toBe('board');
});

test("another team's submission is refused in the very words of one that does not exist", async () => {
  const { signedIn } = await stage();
  const [owner, rival] = [await signedIn('Owner'), await signedIn('Rival')];
  await owner.api.submit(upload('5'));
  for (const id of [1, 99]) await expect(rival.api.report({ id })).rejects.toThrow('no such submission');
  expect(await rival.heard.at(-1)).toBe(await rival.heard.at(-2));
});

test("none of the host's routes is on the network", async () => {
  const { address, contest, signedIn } = await stage();
  const { cookie } = (await signedIn('Team')).jar;
  const body = JSON.stringify({ json: { file: contest.file } });
  for (const path of Object.entries(contract).flatMap(([area, routes]) =>
    Object.keys(routes).map((r) => `${area}/${r}`),
  )) {
    const response = await fetch(`${address}/api/${path}`, { method: 'POST', headers: { cookie }, body });
    expect(response.status, path).toBe(404);
  }
});

test('a route that does not say who may call it is refused', async () => {
  const { site } = await stage();
  const silent = { '~orpc': { ...siteRouter.board['~orpc'], meta: {} } } as typeof siteRouter.board;
  const context = { site, caller: { address: '', session: { hash: '', team: '1' } }, setSession() {} };
  await expect(call(silent, undefined, { context })).rejects.toThrow('No one may call this.');
});
