import { cpSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Random } from '../../../src-shared/games/random.ts';
import { startTiltyard, tiltyard } from '../../platform/testing/cli.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { withContest } from '../contest.ts';
import { overview } from '../overview.ts';
import { standingsOf } from '../results/standings.ts';
import { submit } from '../submissions/submit.ts';
import { newContest } from '../testing/contests.ts';
import { stringProgram } from '../testing/programs.ts';

const start = Date.UTC(2020, 0, 1);
const testsEach = 8;

async function emptyContest() {
  const secrets = Array.from({ length: testsEach }, (_, index) => [`${index}.txt`, 'tiltyard'.repeat(1 + 10 * index)]);
  const contest = await newContest({
    rule: 'relative',
    problems: [
      { problem: 'string', testPaths: [scratchFolder(Object.fromEntries(secrets))], limits: { cpuMs: 20_000 } },
    ],
    clock: { start, lengthMs: 36_000_000, freezeMs: 0, pauses: [], thawed: false },
  });
  await contest.close();
  return contest.file;
}

function submissionMaker() {
  const sources = [stringProgram(), stringProgram({ thrifty: true }), stringProgram({ upTo: 200 })];
  const folder = scratchFolder(Object.fromEntries(sources.map((source, index) => [`${index}.c`, source])));
  return (index: number) => ({
    team: `Team ${index % 7}`,
    problem: 'string',
    program: join(folder, `${index % 3}.c`),
    at: start + index * 60_000,
  });
}

/** Looks at a copy, so that it is the next command that has to recover the file. */
function inspect(file: string) {
  const folder = scratchFolder();
  cpSync(dirname(file), folder, { recursive: true });
  return withContest(join(folder, basename(file)), (contest) => ({
    integrity: contest.database.value('PRAGMA integrity_check'),
    runs: contest.database.all<object>('SELECT id, judgement, position FROM runs ORDER BY id'),
    ...overview(contest),
    standings: standingsOf(contest),
  }));
}

/** Kills a command a little after it has been seen to write so many times. It may have ended by then. */
async function killAfter(file: string, writes: number, delayMs: number, args: string[]) {
  const stamp = () => statSync(`${file}-wal`, { bigint: true, throwIfNoEntry: false })?.mtimeNs;
  let last = stamp();
  const { child, done } = startTiltyard(['contest', ...args]);
  for (let seen = 0; seen < writes && child.exitCode === null; await sleep(1)) {
    if (last !== (last = stamp())) seen++;
  }
  if (delayMs > 0) await sleep(delayMs);
  child.kill('SIGKILL');
  return done;
}

test('killed at 50 seeded moments, a contest ends as one that was never disturbed', { timeout: 900_000 }, async () => {
  const [file, calm, submission] = [await emptyContest(), await emptyContest(), submissionMaker()];
  const random = new Random('kills');
  const add = (to: string, from: number, count: number) =>
    withContest(to, ({ database }) =>
      Array.from({ length: count }, (_, index) => submit(database, submission(from + index))),
    );
  // Compiles the programs, so that the kills fall among the runs.
  await add(calm, 0, 3);
  expect((await tiltyard('contest', 'judge', calm)).status).toBe(0);

  let state = await inspect(file);
  for (let kills = 0; kills < 50;) {
    const before = state;
    if (before.queue.waiting < 3) {
      await add(file, before.submissions, 6);
      state = await inspect(file);
      continue;
    }
    const { team, program, at } = submission(before.submissions);
    const { status, stdout, stderr } =
      random.below(4) === 0
        ? await killAfter(file, 1, random.below(12), [
            'submit',
            file,
            team,
            'string',
            program,
            '--at',
            new Date(at).toISOString(),
          ])
        : await killAfter(file, 1 + random.below(10), random.below(6), ['judge', file, '--jobs', '2']);
    expect([null, 0], stderr).toContain(status);
    if (status === null) kills++;
    state = await inspect(file);
    expect(state.integrity).toBe('ok');
    expect(state.submissions).toBeGreaterThanOrEqual(before.submissions + Number(stdout.includes('Stored')));
    expect(state.runs.slice(0, before.runs.length)).toEqual(before.runs);
  }
  expect(state.runs.length).toBeGreaterThan(50);

  await add(calm, 3, state.submissions - 3);
  for (const each of [file, calm]) expect((await tiltyard('contest', 'judge', each)).status).toBe(0);
  const [disturbed, undisturbed] = [await inspect(file), await inspect(calm)];
  expect(disturbed.standings).toEqual(undisturbed.standings);
  expect(disturbed.standings.rows[0].score).toBe(100);
  expect(disturbed.runs).toHaveLength(state.submissions * testsEach);
});
