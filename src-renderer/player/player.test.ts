import { describe, expect, test } from 'vitest';
import { mazeGame } from '../../src-shared/games/maze/index.ts';
import { stringGame } from '../../src-shared/games/string/index.ts';
import { sitDown } from '../../src-shared/games/testing/play.ts';
import { Entry } from '../../src-shared/replay/replay.ts';
import { scriptedRun } from '../viewers/testing/runs.ts';
import { speedsFor } from './playback.ts';
import { rowText } from './row-text.ts';
import { listRows, neighbourStep, rowAt, type RowFilter } from './rows.ts';
import { openRun } from './run.ts';
import { firstDifference, timelineOf } from './timeline.ts';

const maze = mazeGame.parseTest(['3 2 256', '...', '##.', '...']);
const mazeRun = (...lines: string[]) => openRun(scriptedRun(mazeGame, maze, lines));

describe('the dialogue’s rows', () => {
  const table = sitDown(mazeGame, maze);
  table.say('? 1 2');
  table.recorder.addText(Entry.stderr, 1, 'Thinking\n\x1b[2Jhard\n');
  table.say('> 0 Hello');
  table.say('< ?');
  table.recorder.addText(Entry.stderr, 1, 'crash');
  const run = openRun(table.replay());
  const rowsOf = (filter: Partial<RowFilter>) => listRows(run, { search: '', agent: null, kind: null, ...filter });
  const texts = (filter: Partial<RowFilter>) => {
    const rows = rowsOf(filter);
    return Array.from(rows.entries, (_, index) => rowText(run, rows, index, 100)).map(
      (row) => `${row.step} ${row.program}|${row.judge}`,
    );
  };

  test('pair commands with answers, and put standard error at the step that it led to', () => {
    expect(texts({})).toEqual([
      '0 |3 2 0 256',
      '0 |3 2 1 256',
      '1 ? 1 2|1',
      '2 Thinking|',
      '2 \\x1b[2Jhard|',
      '2 > 0 Hello|OK',
      '3 < ?|1 Hello',
      '3 crash|',
    ]);
    expect([0, 1, 2, 3].map((step) => rowAt(run, rowsOf({}), step))).toEqual([1, 2, 5, 6]);
  });

  test('are filtered by text in either case, by agent and by kind', () => {
    expect(texts({ search: 'hELLO' })).toEqual(['2 > 0 Hello|OK', '3 < ?|1 Hello']);
    expect(texts({ search: 'hello', agent: 0 })).toEqual(['3 < ?|1 Hello']);
    expect(texts({ search: 'hard', kind: { entry: Entry.stderr } })).toEqual(['2 \\x1b[2Jhard|']);
    expect(texts({ kind: { command: run.story!.kinds.indexOf('Messages sent') + 1 } })).toEqual(['2 > 0 Hello|OK']);
  });

  test('lead from one match to the next', () => {
    const rows = rowsOf({ search: 'hello' });
    expect([0, 2, 3].map((step) => neighbourStep(run, rows, step, 1))).toEqual([2, 3, null]);
    expect([0, 2, 3].map((step) => neighbourStep(run, rows, step, -1))).toEqual([null, null, 2]);
  });
});

test('two teams keep pace by rounds, even when one has fewer agents left', () => {
  const runs = [
    mazeRun('? 1 2', 'halt', '? 2 1', '? 2 3'),
    mazeRun('? 1 2', '? 1 2', '? 1 2', '? 1 2', '? 1 2', '? 1 2'),
  ];
  const timeline = timelineOf(runs);
  expect(timeline.last).toBe(6);
  expect([0, 1, 2, 3, 4, 5, 6].map((position) => timeline.stepAt(runs[0], position))).toEqual([0, 1, 2, 3, 3, 4, 4]);
  expect(timeline.positionOf(runs[0], 4)).toBe(5);
});

test('the first difference is a line that differs, or one that only one run has', () => {
  const run = mazeRun('? 1 2', '? 2 1');
  expect(firstDifference(run, mazeRun('? 1 2', '? 2 3'))).toBe(2);
  expect(firstDifference(run, mazeRun('? 1 2', '? 2 1', 'halt'))).toBe(3);
  expect(firstDifference(run, mazeRun('? 1 2\r', '? 2 1\r'))).toBeNull();
});

test('speeds go from a quarter up to the whole run in ten seconds', () => {
  const speeds = speedsFor(1_000_000, 50);
  expect([speeds[0], speeds.at(-1)]).toEqual([
    { label: '0.25×', rate: 50 },
    { label: 'All in 10 s', rate: 100_000 },
  ]);
});

test('a run under other rules, or with a broken test, still shows its dialogue', () => {
  const { header, dialogue } = scriptedRun(stringGame, { secret: 'asd' }, ['? abc']);
  const older = openRun({ dialogue, header: { ...header, problem: { ...header.problem, rulesVersion: 0 } } });
  const broken = openRun({ dialogue, header: { ...header, test: { ...header.test, text: 'ASD' } } });
  expect(older).toMatchObject({ story: null, steps: { last: 1 }, warning: expect.stringContaining('another version') });
  expect(broken).toMatchObject({ story: null, steps: { last: 1 }, warning: expect.stringContaining('line 1') });
});
