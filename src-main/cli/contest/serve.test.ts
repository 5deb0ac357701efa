// Needs Linux: it sends signals, and reads how they were taken.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { addTeam } from '../../contest/setup/teams.ts';
import { newContest } from '../../contest/testing/contests.ts';
import { startTiltyard, tiltyard } from '../../platform/testing/cli.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { browserAt, firstPulse, upload } from '../../site/testing/stage.ts';
import { freePort } from '../../executor/testing/redis.ts';

async function serve(file: string, ...flags: string[]) {
  const serving = startTiltyard(['contest', 'serve', file, ...flags]);
  onTestFinished(() => void serving.child.kill('SIGKILL'));
  await vi.waitFor(() => expect(serving.output.stdout, serving.output.stderr).toContain('\n'), 120_000);
  return { ...serving, address: serving.output.stdout.trim() };
}

test('a contest is served, judged and looked after from the command line, and survives a kill', async () => {
  const contest = await newContest();
  addTeam(contest.database, { name: '<Ada>' });
  await contest.close();
  const folder = scratchFolder();
  const run = async (command: string, ...args: string[]) => {
    const { stdout, stderr } = await tiltyard('contest', command, contest.file, ...args, '--json');
    return stdout ? JSON.parse(stdout) : stderr;
  };

  // Away from the usual port, which another test may take during the restart.
  const first = await serve(contest.file, '--port', `${await freePort()}`);
  const slips = join(folder, 'slips.html');
  const [{ code }] = (await run('codes', '--slips', slips, '--address', first.address)).codes;
  expect(readFileSync(slips, 'utf8')).toMatch(new RegExp(`&#60;Ada&#62;[^]*${first.address}[^]*${code}[^]*<svg`));
  await run('kits', folder);
  const ada = browserAt(first.address);
  await ada.api.signIn({ code });
  await ada.api.ask({ problem: null, text: 'When?' });
  await ada.api.submit(upload(readFileSync(join(folder, 'string-python3', 'main.py'))));
  first.child.kill('SIGKILL');
  await first.done;

  const second = await serve(contest.file);
  expect(second.address).toBe(first.address);
  const [{ id }] = (await run('questions', '--unanswered')).messages;
  await Promise.all([run('answer', `${id}`, 'Now.'), run('announce', 'Lunch.')]);
  await vi.waitFor(async () => expect((await firstPulse(ada)).submissions).toMatchObject([{ verdict: 'AC' }]), {
    timeout: 120_000,
    interval: 250,
  });
  expect((await firstPulse(ada)).messages.map(({ answer }: any) => answer).sort()).toEqual(['Lunch.', 'Now.']);

  const site = join(folder, 'site');
  expect(await run('export-site', folder)).toContain('holds other files');
  await run('site', '--replays-open', 'on');
  await expect(ada.api.submit(upload('pass'))).rejects.toThrow('replays are open');
  expect(await run('export-site', site)).toMatchObject({ replays: true });
  expect(readdirSync(join(site, 'replays'))).toHaveLength(6);
  await run('site', '--replays-open', 'off');
  await run('export-site', site);
  expect(existsSync(join(site, 'replays'))).toBe(false);
  second.child.kill('SIGTERM');
  expect((await second.done).status).toBe(0);
});
