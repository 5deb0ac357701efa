import { expect, test } from 'vitest';
import { randomMaze } from '../../../src-shared/games/maze/generator.ts';
import { mazeGame } from '../../../src-shared/games/maze/index.ts';
import { Random } from '../../../src-shared/games/random.ts';
import { openRun } from '../../player/run.ts';
import { scriptedRun } from '../testing/runs.ts';
import { describeMove } from './moves.ts';
import { truePath } from './route.ts';
import { MazeTrace } from './trace.ts';

const maze = mazeGame.parseTest(['3 2 256', '...', '##.', '...']);
const lines = ['? 1 2', '? 1 2', '> 1 hello', '< ?', '', 'halt', '< 0', '? 2 1', '! DD'];
const trace = new MazeTrace(maze, openRun(scriptedRun(mazeGame, maze, lines)));

test('each step has its round, its agent and its move', () => {
  expect(
    lines.map((_, index) => [trace.roundAt(index + 1), trace.agentAt(index + 1), describeMove(trace, index + 1)]),
  ).toEqual([
    [1, 0, 'finds an opening at (1, 2)'],
    [1, 1, 'asks about (1, 2), which was asked before'],
    [2, 0, 'sends a message to agent 1'],
    [2, 1, 'looks for a message, and finds none'],
    [2, 1, null],
    [3, 0, 'halts'],
    [3, 1, 'receives what agent 0 sent in round 2'],
    [4, 1, 'finds a wall at (2, 1)'],
    [5, 1, 'claims a wrong path: step 1 of the path, "D", runs into the wall at (2, 1)'],
  ]);
});

test('an open door shows its rooms, and a wall its ends inside the maze', () => {
  const shown = (agent: number | null) =>
    Array.from(trace.discoveries(agent).shownAt, (step) => (step < 10 ? step : '-')).join('');
  expect([shown(null), shown(0), shown(1)]).toEqual(['11188----', '111------', '22288----']);
});

test.each([1, 3, 41])('the true path of a maze of size %i wins it', (size) => {
  const test = randomMaze(new Random('path'), size, 1);
  const letterOf = { [size]: 'D', [-size]: 'U', 1: 'R', [-1]: 'L' };
  const path = truePath(test).flatMap((cell, index, cells) => (index > 0 ? letterOf[cell - cells[index - 1]] : []));
  expect(scriptedRun(mazeGame, test, [`! ${path.join('')}`]).header.result.verdict).toBe('AC');
});
