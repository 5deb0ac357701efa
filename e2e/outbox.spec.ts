import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, root, test } from './app.ts';
import { tiltyard } from './contest.ts';
import { laptop, launchChromium, Visitor } from './visitor.ts';

test('uploads outlast the host, the page and a change of team, and eight windows do not block each other', async ({
  folder,
  write,
}) => {
  const file = join(folder, 'class.tiltyard');
  const cli = (command: string, ...args: string[]) => tiltyard(folder, 'contest', command, file, ...args);
  cli('create', '--problem', 'string', '--length', '60', '--start', 'now');
  cli('problem', 'set', 'string', '--test', write('a.txt', 'ab'));
  cli('roster', write('teams.csv', 'name\nAda\nBen\n'));
  const [adasCode, bensCode] = cli('codes').match(/\w{4}-\w{4}-\w{4}/g)!;
  const stored = () =>
    JSON.parse(cli('submissions', '--json')).submissions.map((row: any) => `${row.teamName} ${row.program}`);

  let stop = async () => {};
  async function serve(port = '0') {
    const env = { ...process.env, TILTYARD_HOME: join(folder, 'home') };
    const args = [join(root, 'bin', 'tiltyard.js'), 'contest', 'serve', file, '--port', port, '--unisolated'];
    const host = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
    const exited = once(host, 'exit');
    stop = async () => void (host.kill(), await exited);
    for await (const line of createInterface(host.stdout))
      if (line.includes('http://')) return /http:\/\/[\d.:]+/.exec(line)![0];
    throw new Error('it did not serve');
  }

  const browser = await launchChromium();
  try {
    const address = await serve();
    const ada = await Visitor.at(address, browser, laptop);
    const { page } = ada;
    const outbox = page.getByRole('region', { name: 'Outbox' });
    const signIn = async (code: string) => {
      await page.getByLabel('Your code').fill(code);
      await ada.press('Sign in');
    };
    const submit = async (name: string) => {
      await ada.tab('Submit');
      await page.getByLabel('Program', { exact: true }).setInputFiles(write(name, `print("${name}")`));
      await ada.press('Submit');
      await expect(outbox).toContainText(name);
    };
    await signIn(adasCode);
    await ada.tab('Messages');
    await page.getByLabel('Ask the jury').fill('Half a quest');
    await ada.tab('Submit');
    await expect(page.getByLabel('Program', { exact: true })).toBeAttached();

    await test.step('with the host down, a second click adds nothing, and Results tells the truth', async () => {
      await stop();
      await submit('one.py');
      await ada.press('Submit');
      await ada.tab('Results');
      await expect(page.getByText('Waiting to be sent')).toHaveCount(1);
      await expect(page.getByText('Nothing submitted yet')).toBeHidden();
      await submit('two.py');
      await ada.tab('Results');
      await expect(outbox).toContainText('Trying again');
      await ada.look('outbox');
      await ada.expectAccessible();
    });

    await test.step('after a reload, they wait for their own team, and then arrive once and in order', async () => {
      await page.goto('about:blank');
      const reset = cli('codes', '--reset', 'Ada').match(/\w{4}-\w{4}-\w{4}/g)!;
      await serve(new URL(address).port);
      await page.goto(address);
      await signIn(bensCode);
      await ada.tab('Results');
      await ada.sees('Nothing submitted yet');
      await expect(outbox).toBeHidden();
      await page.goto(`${address}/#/join`);
      await signIn(reset[0]);
      await expect.poll(stored).toEqual(['Ada one.py', 'Ada two.py']);
      await expect(outbox).toBeHidden();
      await ada.tab('Messages');
      await expect(page.getByLabel('Ask the jury')).toHaveValue('Half a quest');
    });

    await test.step('a refusal outlasts a reload, and can be sent again', async () => {
      await page.route('**/api/submit', (route) => route.abort());
      await submit('three.py');
      cli('clock', 'pause');
      await page.unroute('**/api/submit');
      await expect(outbox).toContainText('was not taken. The contest is paused');
      await page.reload();
      await expect(outbox).toContainText('three.py for Guess the string was not taken');
      await ada.look('outbox-refused');
      cli('clock', 'resume');
      await ada.press('Send again');
      await expect(outbox).toBeHidden();
    });

    await test.step('eight windows all hear the news, also once the newest has closed', async () => {
      const windows = [page];
      while (windows.length < 8) {
        windows.push(await page.context().newPage());
        await windows.at(-1)!.goto(`${address}/#/results`);
        await expect(windows.at(-1)!.getByRole('link', { name: /Guess the string/ })).toHaveCount(3);
      }
      await windows.pop()!.close();
      await ada.tab('Submit');
      await page.getByLabel('Program', { exact: true }).setInputFiles(write('four.py', 'print(4)'));
      await ada.press('Submit');
      for (const other of windows.slice(1))
        await expect(other.getByRole('link', { name: /Guess the string/ })).toHaveCount(4);
      expect(stored()).toEqual(['one', 'two', 'three', 'four'].map((name) => `Ada ${name}.py`));
    });
  } finally {
    await browser.close();
    await stop();
  }
});
