import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Contest } from '../../src-main/contest/contest.ts';
import { createContest } from '../../src-main/contest/setup/create.ts';
import { changeClock } from '../../src-main/contest/setup/clock.ts';
import { addTeam } from '../../src-main/contest/setup/teams.ts';
import { runList, submissionList } from '../../src-main/contest/submissions/submissions.ts';
import { createExecutor } from '../../src-main/executor/create-executor.ts';
import { builtPath, nodeCommand } from '../../src-main/platform/paths.ts';
import { teamCodes } from '../../src-main/site/codes.ts';
import { countWaiting } from '../../src-main/store/queue.ts';
import { formatMs } from '../../src-shared/format.ts';
import { compile } from '../judge/programs.ts';
import { type Bench, median, type Suite, timed } from '../report.ts';
import { Browser } from '../site/browser.ts';

const contestants = 500;
const rushMs = 10_000;
/** The last upload sets out this long before the end. One that arrives late is rightly refused, and counts as lost. */
const marginMs = 400;
const quietRuns = 20;

const percentile95 = (values: number[]): number => values.toSorted((a, b) => a - b)[Math.floor(0.95 * values.length)];

async function prepare(bench: Bench): Promise<Contest> {
  const test = join(bench.scratch, 'timed.txt');
  writeFileSync(test, 'tournament');
  const clock = { start: Date.now(), lengthMs: 3_600_000, freezeMs: 0, pauses: [], thawed: false };
  const executor = createExecutor();
  const settings = { problems: [{ problem: 'string', testPaths: [test] }], clock };
  const { path } = await createContest(join(bench.scratch, 'rush.tiltyard'), settings, executor);
  await executor.close();
  const contest = new Contest(path, { backups: false });
  contest.database.write(() => {
    for (let team = 0; team < contestants; team++) addTeam(contest.database, { name: `Team ${team}` });
  });
  return contest;
}

/** How long a spectator waits for the whole leaderboard, asked for 25 times a second, whatever the last one took. */
async function boardTimes(address: string, forMs: number): Promise<number[]> {
  const spectator = new Browser(address);
  const times: Promise<number>[] = [];
  for (const end = Date.now() + forMs; Date.now() < end; await sleep(40)) times.push(timed(() => spectator.board()));
  return Promise.all(times).finally(() => spectator.close());
}

async function drained({ database }: Contest): Promise<void> {
  while (countWaiting(database) > 0) await sleep(200);
}

async function measure(bench: Bench, contest: Contest, address: string, browsers: Browser[]): Promise<void> {
  const program = readFileSync(compile(bench, '../site/worker.c'));
  const cpuTimes = (): number[] =>
    runList(contest, { test: 'timed', sort: 'id', descending: false, offset: 0, limit: 1000 }).rows.map(
      (run) => run.cpuMs,
    );
  for (const [index, { code }] of teamCodes(contest.database).entries()) await browsers[index].signIn(code);
  for (let run = 0; run < quietRuns; run++) await browsers[run].submit(`quiet-run-${run}`, program);
  await drained(contest);
  const quietCpu = median(cpuTimes());

  // One in five has the leaderboard on screen.
  for (const [index, browser] of browsers.entries()) await browser.listen(index % 5 === 0);
  await boardTimes(address, 1000);
  const idle = await boardTimes(address, 5000);

  const end = Date.now() + rushMs;
  const start = contest.read(({ settings }) => settings.clock?.start ?? 0);
  changeClock(contest.database, { action: 'set', lengthMs: end - start });
  const sending = browsers.map(async (browser, index) => {
    await sleep((index * (rushMs - marginMs)) / contestants);
    // One in ten sends its upload twice, as after a dropped connection.
    const tries = index % 10 === 0 ? [1, 2] : [1];
    return Promise.all(tries.map(() => browser.submit('the-last-minute', program).catch(() => null)));
  });
  const busy = await boardTimes(address, rushMs);
  const busyCpu = cpuTimes().slice(quietRuns);
  const acknowledged = await Promise.all(sending);
  await drained(contest);
  await sleep(1500);

  const stored = submissionList(contest).rows.filter(({ id }) => id > quietRuns);
  const good = new Set(stored.filter(({ counts, verdict }) => counts && verdict === 'AC').map(({ id }) => id));
  const lost = acknowledged.filter(
    (ids, index) => !browsers[index].sawAccepted || !ids.every((id) => id && good.has(id)),
  );
  const doubled = stored.length - new Set(stored.map(({ team }) => team)).size;
  const spread = (times: number[]): string => `${formatMs(percentile95(times))} (median ${formatMs(median(times))})`;
  bench.check(
    'submissions lost',
    lost.length,
    { atMost: 0 },
    `of ${contestants}; ${acknowledged.filter(([id]) => id === null).length} were refused or cut off`,
  );
  bench.check('submissions doubled', doubled, { atMost: 0 }, `${contestants / 10} were sent twice`);
  bench.check(
    "the leaderboard's 95th percentile in the rush, over that when idle",
    percentile95(busy) / percentile95(idle),
    { atMost: 5 },
    `${spread(busy)} against ${spread(idle)}`,
  );
  bench.check(
    "a program's CPU time in the rush, in % off that on a quiet machine",
    100 * Math.abs(median(busyCpu) / quietCpu - 1),
    { atMost: 15 },
    `${formatMs(median(busyCpu))} over ${busyCpu.length} runs against ${formatMs(quietCpu)}`,
  );
}

const suite: Suite = async (bench) => {
  const contest = await prepare(bench);
  const { argv, env } = nodeCommand();
  const command = [...argv.slice(1), builtPath('main', 'cli.js'), 'contest', 'serve', contest.file, '--port', '0'];
  const server = spawn(argv[0], command, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  let complaints = '';
  server.stderr.on('data', (text) => (complaints += text));
  const exited = once(server, 'exit');
  const browsers: Browser[] = [];
  try {
    const [line] = await Promise.race([once(server.stdout, 'data'), exited]);
    const address = String(line).trim();
    if (!address.startsWith('http')) throw new Error(`the site did not open: ${complaints}`);
    browsers.push(...Array.from({ length: contestants }, () => new Browser(address)));
    await measure(bench, contest, address, browsers);
  } finally {
    for (const browser of browsers) browser.close();
    server.kill();
    await exited;
    await contest.close();
  }
};

export default suite;
