import { describe, expect, test } from 'vitest';
import { readTest } from '../test-file.ts';
import { sitDown } from '../testing/play.ts';
import { trianglesGame } from './index.ts';
import { pointsFor } from './points.ts';

const rows = ['0001', '0001', '0001', '1110'];
const star = () => sitDown(trianglesGame, trianglesGame.parseTest(rows));

describe('rules', () => {
  test('the worked example, won only once the program has exited', () => {
    const game = star();
    expect(game.heard[0]).toEqual([]);
    expect(['? 1 2 3', '? 1 2 4', '? 1 3 4'].map(game.say)).toEqual(['0', '2', '2']);
    ['!', '', ...rows.map((row) => ` ${row} \r`), ' '].forEach(game.say);
    expect([game.match.outcome, game.closed]).toEqual([null, [0]]);
    game.exit();
    expect(game.match.outcome).toEqual({ won: true, cost: 3, points: 100 });
  });

  test('a number may have leading zeros, up to nine digits', () => {
    expect(star().say('? 000000001 02 4')).toBe('2');
  });

  test('161,700 questions are allowed, and one more is not', () => {
    const game = star();
    const line = new TextEncoder().encode('? 1 2 3');
    for (let asked = 0; asked < 161_700; asked++) game.say(line);
    expect(game.match.outcome).toBeNull();
    game.say(line);
    expect(game.loss()).toContain('Line 161,701, "? 1 2 3": this is one question too many');
  });

  test.each([
    [['? 1 2 2'], 'a vertex is repeated'],
    [['? 0 1 2'], 'no vertex 0'],
    [['? 1 2 5'], 'no vertex 5'],
    [['? 1 2'], 'a number is missing'],
    [['? 1 2 3 4'], '"4" follows a complete command'],
    [['? 1e2 2 3'], '"1e2" has an exponent'],
    [['? +5 2 3'], '"+5" has a sign'],
    [['? 0000000001 2 3'], 'has 10 digits'],
    [['? 1 2 3\0'], 'NUL byte'],
    [[[...'? 1 2 3'].join('\0') + '\0'], 'UTF-16'],
    [['! 0001'], '"!" must stand alone'],
    [['!', '0 0 0 1'], 'the row has spaces'],
    [['!', '000'], 'the row has 3 characters'],
    [['!', '0021'], 'character 3 is "2"'],
    [['!', '1001', '0001', '0001', '1110'], '1 on its diagonal, at (1, 1)'],
    [['!', '0101', '0001', '0001', '1110'], 'not symmetric: (1, 2) and (2, 1)'],
    [['!', '0001', '0011', '0100', '1100'], 'wrong in 2 pairs. The first is (2, 3), which is not an edge'],
    [['!', ...rows, 'done'], 'more output follows'],
  ])('%j is refused', (lines, cause) => {
    const game = star();
    lines.forEach(game.say);
    expect(game.loss()).toContain(cause);
  });

  test('an exit within the matrix loses', () => {
    const game = star();
    ['!', rows[0]].forEach(game.say);
    game.exit();
    expect(game.loss()).toContain('after 1 row of its matrix');
  });
});

test.each([
  [0, 100],
  [3400, 100],
  [3401, 30 + (70 * 1549) / 1550],
  [4949, 30 + 70 / 1550],
  [4950, 30],
  [4951, 20 + (10 * 4949) / 4950],
  [9899, 20 + 10 / 4950],
  [9900, 20],
  [9901, 10 + (10 * 151_799) / 151_800],
  [161_700, 10],
])('%i questions give %f points', (questions, points) => {
  expect(pointsFor(questions)).toBe(points);
});

describe('test files', () => {
  test.each([',', ';', '\t', ' '])('entries may be separated by %j', (separator) => {
    const text = rows.map((row) => [...row].join(separator)).join('\n');
    expect(readTest(trianglesGame, text)).toEqual(trianglesGame.parseTest(rows));
  });

  test.each([
    ['000\n00\n000', 'line 2: the row has 2 entries, but the first has 3'],
    ['010\n\n000\n000', 'line 3: the matrix is not symmetric'],
    ['000\n010\n000', 'line 2: the diagonal has a 1'],
    ['000\n0x0\n000', 'line 2: character 2 is "x"'],
    ['000\n000\n', 'line 3: the file ends after 2 rows'],
    ['000\n000\n000\n000', 'line 4: this is one row too many'],
    ['00\n00', 'line 1: the row has 2 entries, and a graph has 3 to 100 vertices'],
  ])('%j is refused', (text, message) => {
    expect(() => readTest(trianglesGame, text)).toThrow(message);
  });
});
