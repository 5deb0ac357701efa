import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import type { HostChange } from '../../../src-shared/contract/contest-changes.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { plainWords } from '../../../src-shared/log-words.ts';
import { rankChanges } from '../../../src-shared/standings/differences.ts';
import { MemoryBlobs } from '../../platform/blobs.ts';
import { programFromFiles } from '../../judge/languages/program.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { register, resetCode, teamCodes } from '../../site/codes.ts';
import { announce, answer, ask } from '../../site/messages.ts';
import { changeSiteSettings } from '../../site/settings.ts';
import { takeSubmission } from '../../site/uploads.ts';
import { changeIds, messagesFor, readLog, readRejudges } from '../../store/index.ts';
import { collect } from '../collect/collect.ts';
import type { Contest } from '../contest.ts';
import { applyRejudge, dropRejudge, previewRejudge, startFinalTest, startRejudge } from '../judging/rejudge.ts';
import { overview } from '../overview.ts';
import { standingsOf } from '../results/standings.ts';
import { importRoster } from '../roster/roster.ts';
import { addProblem, prepareProblem } from '../setup/problems.ts';
import { addSolver } from '../setup/solvers.ts';
import { addTeam } from '../setup/teams.ts';
import { submissionDetail, submissionList } from '../submissions/submissions.ts';
import { hand, judgeAll, newContest, open, places, ScriptedExecutor, threeTests } from '../testing/contests.ts';
import { makeChange, previewChange } from './changes.ts';
import { lastChanges } from './undo.ts';

const start = Date.UTC(2030, 0, 1);
const minutes = (count: number) => count * 60_000;
const at = (minute: number) => vi.setSystemTime(start + minutes(minute));
afterEach(() => void vi.useRealTimers());

const judge = (contest: Contest) => judgeAll(contest, new ScriptedExecutor());
const undo = ({ database }: Contest, entries = lastChanges(database, 1), force = false) =>
  makeChange(database, { kind: 'undo', entries }, force);
const lastChange = ({ database }: Contest) => lastChanges(database, 1);

function upload({ database }: Contest, team: string, text: string) {
  const blobs = new MemoryBlobs();
  const program = programFromFiles('main.py', [{ path: 'main.py', data: Buffer.from(text) }], blobs);
  return takeSubmission(database, { team, problem: 'string', program, blobs, token: text, at: Date.now() });
}

/** Half an hour in, Ann (1) and Bob (2) have each had a submission judged, and Cy (3) has none. */
async function underWay(settings = {}) {
  at(0);
  const clock = { start, lengthMs: minutes(60), freezeMs: minutes(15), pauses: [], thawed: false };
  const problems = [1, 2].map(() => ({ problem: 'string', testPaths: threeTests() }));
  const contest = await newContest({ rule: 'relative', clock, problems, ...settings });
  at(30);
  hand(contest, 'Ann', '10');
  hand(contest, 'Bob', '5 needs=1500');
  addTeam(contest.database, { name: 'Cy', groups: ['7b'] });
  await judge(contest);
  return contest;
}

const team = fc.constantFrom('1', '2', '3', '4', 'ref-simple');
const problem = fc.constantFrom('string', 'string-2');
const submission = fc.integer({ min: 1, max: 4 });
const moment = fc.integer({ min: -10, max: 70 }).map((minute) => start + minutes(minute));
const kind = (name: string, required: object, optional = {}) =>
  fc.record(
    { kind: fc.constant(name), ...required, ...optional },
    { requiredKeys: ['kind', ...Object.keys(required)] },
  );
const reason = fc.constant('Why not');
const anyChange = fc.oneof(
  kind('settings', { rule: fc.constantFrom('points', 'relative', 'icpc'), counting: fc.constantFrom('best', 'last') }),
  kind('clock', { change: fc.record({ action: fc.constantFrom('pause', 'resume', 'end', 'thaw', 'remove') }) }),
  kind('clock', { change: fc.record({ action: fc.constant('set'), start: fc.option(moment) }) }),
  kind(
    'problem',
    { problem },
    { weight: fc.double({ min: 0, max: 3, noNaN: true }), limits: fc.constant({ cpuMs: 2000 }) },
  ),
  kind('remove problem', { problem }),
  kind(
    'team',
    { team },
    {
      name: fc.constantFrom('Dee', 'Eve'),
      status: fc.constantFrom('hidden', 'disqualified'),
      groups: fc.constant(['8a']),
    },
  ),
  kind('remove team', { team }),
  kind('merge', { team, into: team }),
  kind('override', { submission, reason, verdict: fc.constantFrom('AC', 'WA', null) }, { points: fc.nat(100) }),
  kind('ignore', { submission, reason, ignored: fc.boolean() }),
  kind('move', { submission }, { team, problem, at: moment }),
  kind('admit', {}),
) as fc.Arbitrary<HostChange>;

const lastRejudge = ({ database }: Contest) => readRejudges(database)[0]?.id ?? 1;
const otherSteps: Record<string, (contest: Contest) => unknown> = {
  submit: (contest) => hand(contest, 'Cy', '7 WA'),
  cancel: (contest) => (hand(contest, 'Dee', '1'), makeChange(contest.database, { kind: 'cancel' })),
  roster: ({ database }) => importRoster(database, { source: { text: 'name,group\nAnn,8a\nFay,9c' } }),
  collect: ({ database }) => collect(database, { path: scratchFolder({ 'Ann/string.py': '3', 'Gus/string.py': '4' }) }),
  solver: ({ database }) => addSolver(database, 'ref:simple'),
  problem: async ({ database }) =>
    addProblem(database, await prepareProblem({ problem: 'string' }, new ScriptedExecutor())),
  rejudge: ({ database }) => startRejudge(database, {}),
  apply: (contest) => applyRejudge(contest.database, lastRejudge(contest)),
  drop: (contest) => dropRejudge(contest.database, lastRejudge(contest)),
  async final(contest) {
    makeChange(contest.database, { kind: 'clock', change: { action: 'end' } });
    await otherSteps.problem(contest);
    hand(contest, 'Ann', '2', { problem: 'string-3', at: start + minutes(1) });
    const { id } = startFinalTest(contest.database);
    await judge(contest);
    applyRejudge(contest.database, id);
  },
};

/** All that the host and the public can see of the outcome. */
function stateOf(contest: Contest) {
  const { settings, problems, teams, groups } = overview(contest);
  const byId = (a: { id: string }, b: { id: string }) => a.id.localeCompare(b.id);
  return {
    setup: { settings, problems, teams: teams.toSorted(byId), groups: groups.toSorted(byId) },
    standings: [standingsOf(contest, { hidden: true }), standingsOf(contest, { public: true })],
    submissions: submissionList(contest).rows,
  };
}

test("any sequence of the host's changes, undone, gives back the standings from before, and redone those after", async () => {
  const made = new Set<string>();
  const step = fc.oneof(anyChange, fc.constantFrom(...Object.keys(otherSteps)));
  const examples = [
    [
      [
        'submit',
        'cancel',
        'rejudge',
        'apply',
        'rejudge',
        'drop',
        'roster',
        'collect',
        'solver',
        { kind: 'remove team', team: 'ref-simple' },
        'final',
      ],
    ],
    [[{ kind: 'move', submission: 1, at: start - 1 }, { kind: 'admit' }, { kind: 'merge', team: '1', into: '2' }]],
  ] as [(HostChange | string)[]][];
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 12 }), async (steps) => {
      const contest = await underWay();
      const { database } = contest;
      const states = [];
      for (const step of steps) {
        const [state, count] = [stateOf(contest), changeIds(database).length];
        try {
          if (typeof step === 'string') await otherSteps[step](contest);
          else {
            const { ranks } = previewChange(database, step);
            expect(stateOf(contest)).toEqual(state);
            makeChange(database, step, true);
            expect(ranks).toEqual(rankChanges(state.standings[0], standingsOf(contest, { hidden: true })));
          }
          made.add(typeof step === 'string' ? step : step.kind);
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
        await judge(contest);
        states.push({ state, entries: changeIds(database, changeIds(database).length - count) });
      }
      const last = stateOf(contest);
      for (const { state, entries } of states.toReversed()) {
        undo(contest, entries, true);
        expect(stateOf(contest)).toEqual(state);
      }
      makeChange(database, { kind: 'redo', entries: states.flatMap(({ entries }) => entries.toReversed()) }, true);
      expect(stateOf(contest)).toEqual(last);
      await contest.close();
    }),
    { numRuns: 50, examples },
  );
  expect([...made]).toEqual(expect.arrayContaining([...Object.keys(otherSteps), 'move', 'merge', 'admit', 'clock']));
});

test('undoing in any order loses no upload, and leaves a contest that holds together', async () => {
  const step = fc.oneof(
    anyChange,
    fc.constantFrom('roster', 'collect', 'rejudge', 'apply'),
    fc.record({ uploads: team }),
    fc.nat(5),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), async (steps) => {
      const contest = await underWay();
      const { database } = contest;
      const uploaded = [await upload(contest, '3', '99')];
      for (const [index, step] of steps.entries()) {
        try {
          if (typeof step === 'number') {
            const [id] = changeIds(database).slice(step);
            const isUndone = changeIds(database, -1, true).includes(id);
            makeChange(database, { kind: isUndone ? 'redo' : 'undo', entries: [id ?? 1] }, true);
          } else if (typeof step === 'string') await otherSteps[step](contest);
          else if (!('uploads' in step)) makeChange(database, step, true);
          else if (step.uploads !== 'ref-simple') uploaded.push(await upload(contest, step.uploads, `${index + 1}`));
        } catch (error) {
          if (!(error instanceof UserError)) throw error;
        }
        if (index % 2 === 0) await judge(contest);
      }
      await judge(contest);
      const { setup, submissions } = stateOf(contest);
      expect(submissions.filter(({ verdict }) => verdict === null)).toEqual([]);
      expect(submissions.map(({ id }) => id)).toEqual(expect.arrayContaining(uploaded));
      expect(new Set(setup.teams.map(({ name }) => name)).size).toBe(setup.teams.length);
      expect(setup.groups.map(({ id }) => id)).toEqual(
        expect.arrayContaining(setup.teams.flatMap((one) => one.groups)),
      );
      await contest.close();
    }),
    { numRuns: 40 },
  );
});

test('an undo says what stands in its way, and changes nothing', async () => {
  const contest = await underWay();
  const { database } = contest;
  const addedCy = lastChange(contest);
  await upload(contest, '3', '1');
  expect(lastChange(contest)).toEqual(addedCy);
  const before = stateOf(contest);
  expect(() => undo(contest)).toThrow('Added the team "Cy".\nThat would delete 1 submission that came later.');
  expect(() => undo(contest, [readLog(database).rows[0].id])).toThrow('What teams did');
  expect(stateOf(contest)).toEqual(before);

  makeChange(database, { kind: 'team', team: '1', name: 'Anna' });
  const renamed = lastChange(contest);
  makeChange(database, { kind: 'team', team: '1', name: 'Annie' });
  expect(() => undo(contest, renamed)).toThrow('Undo that first: Changed the team "Anna": name to "Annie".');
  undo(contest);
  changeSiteSettings(database, { registration: true });
  register(database, 'ann');
  expect(() => undo(contest, renamed)).toThrow('Two teams would be called');
});

test('one change is undone out of turn, from another process, and those after it stay', async () => {
  const contest = await underWay();
  makeChange(contest.database, { kind: 'settings', rule: 'icpc' });
  const ruled = lastChange(contest);
  makeChange(contest.database, { kind: 'clock', change: { action: 'extend', byMs: minutes(5) } });
  const extended = lastChange(contest);
  makeChange(contest.database, { kind: 'clock', change: { action: 'pause' } });
  makeChange(contest.database, { kind: 'settings', name: 'Finals' });
  expect(() => undo(contest, extended)).toThrow('Undo that first: Paused the clock.');
  undo(open(contest.file), ruled);
  expect(overview(contest).settings).toMatchObject({ rule: 'relative', clock: { lengthMs: minutes(65) } });
});

test('a removed team comes back with its code and questions, and a code that was reset stays void', async () => {
  const contest = await underWay();
  const { database } = contest;
  teamCodes(database);
  resetCode(database, '3');
  const codes = teamCodes(database, '3');
  ask(database, '3', null, 'When is lunch?', Date.now());
  makeChange(database, { kind: 'remove team', team: '3' });
  const removed = lastChange(contest);
  addTeam(database, { name: 'Dee' });
  undo(contest, removed);
  expect([teamCodes(database, '3'), messagesFor(database, '3').length]).toEqual([codes, 1]);
  expect(readLog(database).rows.find(({ text }) => text.includes('new code'))?.change).toBeNull();
});

test('an upload after a merge stays with the team that sent it when the merge is undone', async () => {
  const contest = await underWay();
  const ids = [await upload(contest, '1', '8'), await upload(contest, '2', '8')];
  makeChange(contest.database, { kind: 'merge', team: '2', into: '1' });
  ids.push(await upload(contest, '1', '9'));
  undo(contest);
  expect(ids.map((id) => submissionDetail(contest, id).teamName)).toEqual(['Ann', 'Bob', 'Ann']);
});

test('a submission that is moved to another problem is judged afresh, without its override', async () => {
  const contest = await underWay();
  makeChange(contest.database, { kind: 'override', submission: 1, verdict: 'WA', reason: 'Wrong game' });
  makeChange(contest.database, { kind: 'move', submission: 1, team: '3', problem: 'string-2' });
  expect(submissionDetail(contest, 1)).toMatchObject({ state: 'waiting', override: null, judgements: { length: 1 } });
  await judge(contest);
  expect(standingsOf(contest).rows.map(({ team, cells }) => [team, ...cells.map(({ verdict }) => verdict)])).toEqual([
    ['Cy', null, 'AC'],
    ['Ann', null, null],
    ['Bob', 'TLE', null],
  ]);
});

test('an applied rejudge keeps its record, and one that the limits have overtaken is refused', async () => {
  const contest = await underWay({ clock: null, problems: [{ problem: 'string' }] });
  const { database } = contest;
  const outdated = [startFinalTest(database).id, startRejudge(database, {}).id];
  await judge(contest);
  makeChange(database, { kind: 'problem', problem: 'string', limits: { cpuMs: 2000 } });
  for (const id of outdated) {
    expect(previewRejudge(contest, id).outdated).toContain('limits of string have changed');
    expect(() => applyRejudge(database, id)).toThrow('out of date');
  }
  const { id } = startFinalTest(database);
  await judge(contest);
  const preview = previewRejudge(contest, id);
  applyRejudge(database, id);
  expect(overview(contest).problems[0].limits?.cpuMs).toBe(2000);
  makeChange(database, { kind: 'team', team: '2', status: 'disqualified' });
  expect(preview.ranks.map(({ teamName }) => teamName)).toEqual(['Bob', 'Ann', 'Cy']);
  expect(previewRejudge(contest, id)).toEqual({ ...preview, state: 'applied' });
});

test('an undo that would tell teams more about the secret tests takes force', async () => {
  const contest = await underWay();
  changeSiteSettings(contest.database, { feedback: 'costs' });
  undo(contest);
  changeSiteSettings(contest.database, { feedback: 'result' });
  expect(() => undo(contest)).toThrow('on each secret test');
  expect(undo(contest, lastChange(contest), true).dangers).toHaveLength(1);
});

test('a correction of a public answer stays public, and an announcement can be taken back', async () => {
  const contest = await underWay();
  const { database } = contest;
  ask(database, '1', null, 'Sorted?', Date.now());
  answer(database, 1, 'Yes.', true);
  expect(answer(database, 1, 'No.', false)).toBe(true);
  announce(database, 'Go home');
  undo(contest);
  expect(messagesFor(database, '2').map((message) => message.answer)).toEqual(['No.']);
});

test("the log reads in plain words and local time, and leaves users' text alone", async () => {
  const contest = await underWay();
  const { database } = contest;
  const name = 'rule from 1 to 2, dated 2030-01-01T00:00:00.000Z';
  makeChange(database, { kind: 'settings', name, rule: 'icpc', languages: ['c', 'cpp'] });
  makeChange(database, { kind: 'clock', change: { action: 'extend', byMs: minutes(5) } });
  changeSiteSettings(database, { registration: true });
  makeChange(database, { kind: 'move', submission: 1, team: '3', at: start + minutes(7) });
  undo(contest);
  const moved = 'Moved submission 1 ("Ann", string) to the team "Cy" and to another time, dated minute 7.';
  expect(readLog(database, 0, 5).rows.map((row) => plainWords(row, (at) => `minute ${(at - start) / 60_000}`))).toEqual(
    [
      `Undid: ${moved}`,
      moved,
      'On the site: opened registration.',
      'Extended the contest. Now: start minute 0, length 1:05:00, frozen for the last 0:20:00.',
      `Changed the name from "class" to "${name}", the ranking from Relative to the best to ICPC, the languages from all to c and cpp.`,
    ],
  );
  expect(places(contest)[0]).toEqual([1, 'Ann', 1]);
});

test('the undoing of a clock change does not state the clock that it did away with', async () => {
  const contest = await underWay();
  makeChange(contest.database, { kind: 'clock', change: { action: 'extend', byMs: minutes(5) } });
  undo(contest);
  expect(plainWords(readLog(contest.database, 0, 1).rows[0], String)).toBe('Undid: Extended the contest.');
});
