import { expect, test } from 'vitest';
import type { Certainty } from '../../src-shared/certainty.ts';
import { Random } from '../../src-shared/games/random.ts';
import { unplayed, type Verdict } from '../../src-shared/run.ts';
import { MemoryBlobs } from '../platform/blobs.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import type { JobRunner } from './evaluate.ts';
import { openProblem } from './open.ts';
import { getTest } from './packages/manifest.ts';
import { Tally } from './tally.ts';
import { icpc, modern } from './testing/packages.ts';
import { grade, randomPackage } from './testing/random-package.ts';

const runner: JobRunner = { run: async (job, blobs) => grade(job, blobs) };

test('in any package and any order of play, what is certain is what all the tests give', async () => {
  let spared = 0;
  for (let seed = 0; seed < Number(process.env.TILTYARD_PACKAGES ?? 200); seed++) {
    const [random, blobs] = [new Random('tally', String(seed)), new MemoryBlobs()];
    const { problem, tests, results } = randomPackage(random, blobs);
    for (const all of [results(), results(), results()]) {
      const runs = tests.map((test, index) => ({ test, result: all[index] }));
      const whole = problem.score(runs, await problem.runGrader!(runs, runner, { blobs }));
      const play = (goal: Certainty, pick: (open: number[]) => number) => {
        const tally = new Tally(problem, tests);
        for (let open; (open = tally.open(goal)).length > 0;) {
          const index = pick(open);
          tally.results[index] = all[index];
        }
        return tally.conclude(goal, runner, { blobs });
      };
      for (const goal of ['verdict', 'points', 'subtasks'] as const) {
        const conclusion = await play(goal, ([first]) => first);
        const { total, certain } = conclusion;
        const about = `seed ${seed}, ${goal}`;
        expect(await play(goal, (open) => open[random.below(open.length)]), about).toEqual(conclusion);
        expect(total.verdict, about).toBe(whole.verdict);
        if (certain !== 'verdict') expect(total.points, about).toBe(whole.points);
        spared += tests.length - conclusion.runs.length;
        if (!total.subtasks && (goal !== 'subtasks' || total.points === 0)) continue;
        const known = whole.subtasks?.map((each, index) =>
          total.subtasks?.[index]?.verdict === null ? { ...each, verdict: null } : each,
        );
        expect(total.subtasks, about).toEqual(known);
      }
    }
  }
  expect(spared).toBeGreaterThan(2000);
});

const nine = Object.fromEntries(
  [...'abc'].flatMap((group) => [1, 2, 3].map((n) => [`secret/${group}/${n}`, ['', '']])),
);
const groups = (more = '') => ({
  'data/secret/a/test_group.yaml': 'max_score: 20',
  'data/secret/b/test_group.yaml': `max_score: 30\n${more}`,
  'data/secret/c/test_group.yaml': 'max_score: 50\nscore_aggregation: min',
});
const legacy = {
  'data/testdata.yaml': 'on_reject: continue\ngrader_flags: always_accept',
  ...Object.fromEntries(
    [...'abc'].map((name) => [`data/secret/${name}/testdata.yaml`, 'on_reject: break\ngrading: custom']),
  ),
  'graders/g.py': '',
};

test.each([
  ['pass-fail', icpc(modern(), nine), 'points', 'a1 a2'],
  ['lost groups', icpc(modern('type: scoring'), nine, groups()), 'subtasks', 'a1 a2 b1 b2 b3 c1'],
  ['a dependency', icpc(modern('type: scoring'), nine, groups('require_pass: secret/a')), 'points', 'a1 a2 c1'],
  ['the verdict alone', icpc(modern('type: scoring'), nine, groups()), 'verdict', 'a1 a2'],
  ['a grader', icpc('type: scoring', nine, legacy), 'points', 'a1 a2 b1 b2 b3 c1'],
] as const)('with a2 and c1 lost, only what can matter is played: %s', async (_, files, goal, expected) => {
  const blobs = new MemoryBlobs();
  const problem = await openProblem(scratchFolder(files), blobs, runner);
  const tally = new Tally(problem, problem.tests({ seed: '', size: 'full' }));
  const played: string[] = [];
  for (let index; (index = tally.open(goal)[0]) !== undefined;) {
    const { name, hash } = tally.tests[index];
    played.push(name.replace(/secret|\//g, ''));
    const verdict: Verdict = ['a2', 'c1'].includes(played.at(-1)!) ? 'WA' : 'AC';
    const points = verdict === 'AC' ? (getTest(hash, blobs).worth?.accepted ?? 0) : 0;
    tally.results[index] = { ...unplayed('CE', '', true), verdict, points };
  }
  expect(played.join(' ')).toBe(expected);
});
