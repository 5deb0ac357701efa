import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, root, test } from './app.ts';
import { contestScreen, tiltyard } from './contest.ts';
import { laptop, launchChromium, phone, Visitor } from './visitor.ts';

const kit = (game: string) => join(root, 'solvers', game, 'kit', 'main.py');
/** It leaves out the last question, whose answer follows from the others. */
const thrifty = `n = int(input())
def ask(word):
    print("?", word, flush=True)
    return int(input())
base = ask("a" * n)
letters = [(base + 25 - ask("a" * i + "z" + "a" * (n - i - 1))) // 2 for i in range(n - 1)]
print("!", "".join(chr(97 + d) for d in letters + [base - sum(letters)]), flush=True)
`;
const windowsBinary = Buffer.from(`MZ${'\0'.repeat(58)}\x40\0\0\0PE\0\0\x64\x86${'\0'.repeat(200)}`, 'latin1');

test('two browsers go from signing in to the ceremony', async ({ launch, folder, write }) => {
  test.skip(process.platform !== 'linux', 'Needs Linux: its site expects the sandbox.');
  test.setTimeout(480_000);
  const file = join(folder, 'Spring Tilt.tiltyard');
  const cli = (command: string, ...args: string[]) => tiltyard(folder, 'contest', command, file, ...args);
  cli('create', '--problem', 'string', 'maze', '--length', '60');
  cli('problem', 'set', 'string', '--test', write('hush-hush.txt', 'xylophone'), '--test', write('b.txt', 'quixotic'));
  cli('problem', 'set', 'maze', '--test', write('m.txt', '5 2 256\n.....\n####.\n.....\n.####\n.....\n'));
  cli('roster', write('teams.csv', 'name\nAda & <Co>\nLancelots\nNight Owls\n'));

  let host = await launch([file]);
  const hostPress = (name: string) => contestScreen(host).press(name);
  const siteTab = () => contestScreen(host).tab('Site');
  await siteTab();
  await expect(host.page.getByLabel('Address', { exact: true })).toBeHidden();
  await host.page.getByRole('switch', { name: 'Open the site' }).click();
  const address = await host.page.getByLabel('Address', { exact: true }).innerText();
  expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  await hostPress('Show the codes');
  const code = await host.page.getByRole('listitem').filter({ hasText: 'Ada' }).locator('code').innerText();
  await host.answerSaveDialog(join(folder, 'slips.pdf'));
  await hostPress('Slips');
  await expect.poll(() => existsSync(join(folder, 'slips.pdf'))).toBe(true);
  await expect(host.page.getByText(/^These slips have no address/)).toBeVisible();

  const browser = await launchChromium();
  try {
    const [ada, ben] = [await Visitor.at(address, browser, laptop), await Visitor.at(address, browser, phone)];

    await test.step('one signs in, the other registers, and both wait for the start', async () => {
      await ada.page.getByLabel('Your code').fill('AAAA-AAAA-AAAA');
      await ada.press('Sign in');
      await expect(ada.page.getByText('No team has this code')).toBeVisible();
      await ada.look('sign-in');
      await ada.page.getByLabel('Your code').fill(code.toLowerCase().replaceAll('-', ' '));
      await ada.press('Sign in');
      await ada.sees('Waiting for the start');
      await host.page.getByRole('switch', { name: 'Registration' }).click();
      await ben.press('No code? Register a team');
      await ben.page.getByLabel('Team name').fill('Ben');
      await ben.press('Register');
      await expect(ben.page.getByLabel('Your code')).toHaveText(/^\w{4}-\w{4}-\w{4}$/);
      await ben.press('Continue');
      await expect(ben.page.getByText('Python 3').first()).toBeVisible();
      await ben.look('phone-waiting');
      await expect(host.page.getByText('2 of 4 connected')).toBeVisible();
      await hostPress('Start now');
      await ada.sees('Guess the string');
      await ada.look('problem');
      await ben.look('phone-problem');
      await ada.expectAccessible();
    });

    await test.step('a kit is downloaded, tried, and handed in as it came', async () => {
      const downloading = ada.page.waitForEvent('download');
      await ada.page.getByRole('button', { name: 'Starter kit in Python' }).click();
      await (await downloading).saveAs(join(folder, 'kit.zip'));
      await ada.tab('Submit');
      await ada.page.getByLabel('Program', { exact: true }).setInputFiles(write('a.exe', windowsBinary));
      await ada.press('Submit');
      await expect(ada.page.getByText(/built for Windows.*Give its source/)).toBeVisible();
      await ada.page.getByLabel('Program', { exact: true }).setInputFiles(join(folder, 'kit.zip'));
      await ada.page.getByLabel('Test', { exact: true }).selectOption('A test of my own');
      await ada.page.getByLabel('Your test').fill('jousting');
      await ada.look('submit');
      await ada.press('Try it');
      await ada.sees('Accepted');
      await expect(ada.page.getByText('! jousting')).toBeVisible();
      await ada.look('trial');
      await ada.tab('Submit');
      await ada.press('Submit');
      await ada.sees('Accepted');
      await expect(ada.page.getByRole('list', { name: 'Tests' }).getByRole('listitem')).toHaveCount(4);
    });

    await test.step('a secret test gives a hint, and a sample the whole story', async () => {
      await ben.tab('Submit');
      await ben.page.getByRole('radio', { name: 'Paste' }).click();
      await ben.page.getByLabel('Language').selectOption('python3');
      await ben.page.getByLabel('Source').fill(thrifty.replace('print("!",', 'print("oops",'));
      await ben.look('phone-submit');
      await ben.press('Submit');
      await ben.sees('Wrong answer');
      await expect(ben.page.getByRole('list', { name: 'Tests' })).toContainText(
        /oops asd.*Secret test 1.*A wrong answer/,
      );
      await expect(ben.page.locator('body')).not.toContainText(/xylophone|hush/);
      await ben.look('phone-report');
      await ben.expectAccessible();
      await ben.press('Replay of sample-1');
      await expect(ben.page.locator('canvas').first()).toBeVisible();
    });

    await test.step('the jury answers one team, and tells all', async () => {
      await ada.tab('Messages');
      await ada.page.getByLabel('Ask the jury').fill('May N be <b>0</b>?');
      await ada.press('Ask');
      await host.page.getByLabel('Answer', { exact: true }).fill('No, it is at least 1.');
      await host.screenshots('site-host');
      await host.expectAccessible();
      await hostPress('Answer the team');
      await expect(ada.page.getByRole('article')).toContainText('May N be <b>0</b>?No, it is at least 1.');
      await host.page.getByLabel('Announcement').fill('Pizza at noon.');
      await hostPress('Announce');
      await expect(ben.page.getByText('From the jury:')).toBeVisible();
      await ben.look('phone-banner');
      await ben.tab('Messages');
      await expect(ben.page.getByRole('article')).toHaveText([/Pizza at noon/]);
      await ada.look('messages');
    });

    await test.step('in the freeze, an upload outlasts a restart of the host, and counts once', async () => {
      cli('submit', 'Night Owls', 'string', write('owls.py', 'print("hoot")'));
      const { start } = JSON.parse(cli('clock', '--json')).clock;
      cli('clock', '--freeze', `${3599 - Math.floor((Date.now() - start) / 1000)}s`);
      await ada.tab('Leaderboard');
      await expect(ada.page.getByText('Frozen since')).toBeVisible();
      cli('submit', 'Lancelots', 'maze', kit('maze'));
      await ben.tab('Submit');
      await ben.page.getByLabel('Source').fill(thrifty);
      await host.close();
      await expect(ada.page.getByText('The host cannot be reached.', { exact: true })).toBeVisible();
      // The first upload that gets through is taken, but its answer is lost on the way back.
      let lost = false;
      await ben.page.route('**/api/submit', async (route) => {
        if (lost) return route.continue();
        lost = await route.fetch().then(
          (response) => response.ok(),
          () => false,
        );
        await route.abort();
      });
      await ben.press('Submit');
      await expect(ben.page.getByText('Trying again')).toBeVisible();
      host = await launch([file]);
      await ben.sees('Accepted');
      await ben.tab('Results');
      await expect(ben.page.getByRole('link', { name: /Guess the string/ })).toHaveCount(2);
      await ben.look('phone-results');
      await expect(ada.row('Ben')).toContainText('1 pending');
      await expect(ada.page.getByRole('rowheader').first()).toHaveText('Ada & <Co>');
      await ada.look('frozen');
      await ben.tab('Leaderboard');
      await expect(ben.row('Ben')).toContainText('1 pending');
      await ben.look('phone-leaderboard');
    });

    await test.step('the ceremony runs from the bottom up', async () => {
      cli('clock', 'end');
      await siteTab();
      await host.page.getByRole('link', { name: 'Start the ceremony' }).click();
      const caption = host.page.locator('footer').getByRole('status');
      await expect(caption).toContainText('takes a step');
      await host.screenshots('ceremony-opening');
      const step = async (key: string, text: string | RegExp) => {
        await host.page.keyboard.press(key);
        await expect(caption).toHaveText(text);
      };
      await step('Space', 'Night Owls 4th place');
      await step('Space', /Lancelots Find the way as a team: \+100 points, up to 1st/);
      await step('ArrowLeft', 'Night Owls 4th place');
      await step('Space', /Lancelots/);
      await step('Space', /Ben Guess the string: \+100 points, up to 1st/);
      await host.screenshots('ceremony-result');
      await step('Space', 'Ada & <Co> 3rd place');
      await step('Space', '');
      await expect(host.page.getByText('Bronze medal')).toBeVisible();
      for (let press = 0; press < 4; press++) await host.page.keyboard.press('Space');
      await expect(host.page.getByText('Gold medal')).toBeVisible();
      await host.screenshots('ceremony-medal');
      await host.page.keyboard.press('Space');
      await expect(host.page.getByRole('list', { name: 'Podium' })).toContainText('Ben');
      await host.screenshots('ceremony-podium');
      await host.page.keyboard.press('Space');
      await expect(host.page.getByRole('heading', { name: /at its best/ })).toBeVisible();
      await host.screenshots('ceremony-replay');
      await expect(ada.row('Ben')).toContainText('1 pending');
      await hostPress('Lift the freeze');
      await expect(host.page.getByRole('dialog')).toContainText('2 results that the freeze has hidden');
      await host.page.getByRole('dialog').getByRole('button', { name: 'Lift the freeze' }).click();
      await expect(ada.row('Ben')).toContainText('100');
      await host.page.keyboard.press('Escape');
    });

    await test.step('afterwards the replays are open, on the site and in an export', async () => {
      await host.page.getByRole('switch', { name: 'Open all replays' }).click();
      await hostPress('Open the replays');
      await host.answerOpenDialog(folder);
      await hostPress('Export as a site…');
      await expect(host.page.getByText('Saved the site.', { exact: true })).toBeVisible();
      const exported = pathToFileURL(join(folder, 'Spring Tilt site', 'index.html')).href;
      const reader = await Visitor.at(exported, browser, { ...laptop, offline: true });
      for (const visitor of [ada, reader]) {
        await visitor.row('Ben').getByRole('button').click();
        await visitor.press('Replay of hush-hush');
        await expect(visitor.page.getByText('! xylophone')).toBeVisible();
      }
      await reader.look('exported');
      expect(reader.errors).toEqual([]);
      expect(readFileSync(join(folder, 'Spring Tilt site', 'index.html'), 'utf8')).not.toContain(code);
    });

    await test.step('a new code signs its team out', async () => {
      await ada.tab('Results');
      await hostPress('More about Ada & <Co>');
      await host.page.getByRole('menuitem', { name: 'Reset its code' }).click();
      await hostPress('Reset the code');
      await expect(ada.page.getByLabel('Your code')).toBeVisible();
    });

    for (const { requests, errors } of [ada, ben]) {
      expect(requests.filter((url) => !url.startsWith(address) && !/^(data|blob):/.test(url))).toEqual([]);
      // The browser itself logs each refusal and each broken connection.
      expect(errors.filter((error) => !error.startsWith('Failed to load resource'))).toEqual([]);
    }
  } finally {
    await browser.close();
  }

  await test.step('on a network, the host gets a QR code and help', async () => {
    await host.page.getByRole('switch', { name: 'Open the site' }).click();
    await expect(host.page.getByLabel('Address', { exact: true })).toBeHidden();
    // Another loopback address stands in for the room's network.
    const settings = readFileSync(join(folder, 'home', 'settings.json'), 'utf8');
    write(join('home', 'settings.json'), settings.replace('127.0.0.1', '127.0.0.2'));
    await contestScreen(host).tab('Log');
    await siteTab();
    await host.page.getByRole('switch', { name: 'Open the site' }).click();
    await expect(host.page.getByRole('img', { name: `QR code of ${address.replace('.1:', '.2:')}` })).toBeVisible();
    await expect(host.page.getByText(/No other device has connected yet|is on no network/)).toBeVisible();
    await host.screenshots('site-network');
  });
});
