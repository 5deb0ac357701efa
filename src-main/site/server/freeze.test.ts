import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ruleNames } from '../../../src-shared/standings/rules/index.ts';
import { unplayedFinding } from '../../contest/judging/finding.ts';
import { changeClock } from '../../contest/setup/clock.ts';
import { hand } from '../../contest/testing/contests.ts';
import { hashOf } from '../../platform/blobs.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { finishJudgement } from '../../store/judgements.ts';
import { nextInQueue } from '../../store/queue.ts';
import { exportSite } from '../export.ts';
import { changeSiteSettings } from '../settings.ts';
import { browserAt, everyCall, minute, stage, upload } from '../testing/stage.ts';

const rivals = ['Ann', 'Bob', 'Cy'];
const anyProgram = fc
  .array(fc.constantFrom('1', '2', '7', '30', '30', 'WA', 'TLE', 'CE', 'JE'), { minLength: 1, maxLength: 3 })
  .map((words) => words.join(' '));
const anyStory = fc.record({
  rule: fc.constantFrom(...ruleNames),
  counting: fc.constantFrom('best' as const, 'last' as const),
  feedback: fc.constantFrom('result' as const, 'tests' as const, 'costs' as const),
  open: fc.array(fc.tuple(fc.constantFrom('Me', ...rivals), anyProgram), { maxLength: 4 }),
  /** Each has a program for either contest. */
  frozen: fc.array(fc.tuple(fc.constantFrom(...rivals), fc.tuple(anyProgram, anyProgram)), {
    minLength: 1,
    maxLength: 4,
  }),
  own: anyProgram,
});
type Story = typeof anyStory extends fc.Arbitrary<infer Value> ? Value : never;

/** Every byte that a stranger and the team "Me" are sent. Each pulse holds its moment, so timing is a part of it. */
async function fromOutside({ rule, counting, feedback, open, frozen, own }: Story, side: 0 | 1, thaw = false) {
  const { contest, database, address, site, at, judge, signedIn, codeOf } = await stage(
    { rule, counting },
    { id: 'twin' },
  );
  changeSiteSettings(database, { feedback });
  rivals.forEach(codeOf);
  const me = await signedIn('Me');
  const browsers = [browserAt(address), me];
  for (const [team, program] of open) hand(contest, team, program, { at: minute(5) });
  await judge();
  let now = minute(41);
  const tick = () => at((now += 1000));
  await tick();
  for (const { api } of browsers) await (await api.live()).next();

  for (const [team, programs] of frozen) {
    hand(contest, team, programs[side], { at: now, withSamples: true });
    await tick();
    await judge();
    await tick();
  }
  const { id } = await me.api.submit(upload(own));
  await judge();
  await tick();
  // In one contest a rival's program is thrown out at once, and in the other it still holds up the queue.
  hand(contest, 'Ann', '1', { at: now });
  await me.api.submit(upload(own));
  await tick();
  if (side === 1) database.write(() => finishJudgement(database, nextInQueue(database)!, unplayedFinding('CE', '')));
  await tick();

  if (thaw) changeClock(database, { action: 'thaw' });
  for (const moment of [now + 1000, minute(61)]) {
    await at(moment);
    for (const browser of browsers) {
      const { board, report, replay, openReport } = everyCall(browser, { id });
      const others = everyCall(browser, { id: id - 1, position: -1 });
      const calls = [board, report, replay, openReport, others.report, others.replay, others.openReplay];
      for (const send of calls) await send().catch(() => {});
    }
  }
  await site.stop();
  const folder = scratchFolder();
  await exportSite(contest, folder);
  const exported = readdirSync(folder).map((name) => hashOf(readFileSync(join(folder, name))));
  return [...(await Promise.all(browsers.flatMap(({ heard }) => heard))), ...exported];
}

test('two contests that differ only in frozen results look the same from outside, byte for byte', async () => {
  await fc.assert(
    fc.asyncProperty(anyStory, async (story) => {
      const [one, other] = await Promise.all([fromOutside(story, 0), fromOutside(story, 1)]);
      expect(one).not.toContain('cut off');
      expect(other).toEqual(one);
    }),
    { numRuns: 10 },
  );
});

test("a rival's frozen best leaves a team's own relative points alone until the freeze is lifted", async () => {
  const story: Story = {
    rule: 'relative',
    counting: 'best',
    feedback: 'tests',
    open: [['Bob', '15']],
    frozen: [['Ann', ['30', '3']]],
    own: '30',
  };
  const pointsIn = (heard: string[]) =>
    heard.findLast((text) => text.includes('teamName'))!.match(/"points":(\d+)/)![1];
  expect(pointsIn(await fromOutside(story, 1))).toBe('50');
  expect(pointsIn(await fromOutside(story, 1, true))).toBe('10');
});
