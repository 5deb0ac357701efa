import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { streamsOf } from '../random.ts';
import { readTest } from '../test-file.ts';
import { sitDown } from '../testing/play.ts';
import { mazeGame } from './index.ts';

const small = (agents: number, limit = 256) =>
  sitDown(mazeGame, mazeGame.parseTest([`3 ${agents} ${limit}`, '...', '##.', '...']));

describe('rules', () => {
  test("the statement's example", () => {
    const game = small(2);
    expect(game.heard).toEqual([['3 2 0 256'], ['3 2 1 256']]);
    const lines = ['? 1 2', '? 2 3', '< ?', '> 0 open', '< ?', 'halt', '! RRDD'];
    expect(lines.map(game.say)).toEqual(['1', '1', '- -', 'OK', '1 open', undefined, undefined]);
    expect(game.match.outcome).toEqual({ won: true, cost: 4, points: 100 });
  });

  test('the path is empty when N is 1', () => {
    const game = sitDown(mazeGame, mazeGame.parseTest(['1 1 256', '.']));
    game.say('!');
    expect(game.match.outcome).toMatchObject({ won: true, cost: 1 });
  });

  test.each([
    ['> 0   two before, one after \r', '0   two before, one after '],
    ['\t>  0 ~', '0 ~'],
    ['> 0', '0 '],
    ['> 0 ', '0 '],
    ['> 0\t', '0 '],
  ])('the body of %j arrives as sent', (line, received) => {
    expect([line, '< 0'].map(small(1).say)).toEqual(['OK', received]);
  });

  test('messages arrive as a plain list of them says', () => {
    const move = fc.oneof(
      fc.record({ to: fc.nat(2), body: fc.stringMatching(/^[ -~]{0,90}$/) }),
      fc.record({ from: fc.option(fc.nat(2)) }),
    );
    fc.assert(
      fc.property(fc.array(move, { maxLength: 200, size: 'max' }), (moves) => {
        const game = small(3);
        const waiting: { from: number; to: number; round: number; body: string }[] = [];
        moves.forEach((move, index) => {
          const [agent, round] = [index % 3, Math.floor(index / 3)];
          if ('to' in move) {
            waiting.push({ from: agent, round, ...move });
            return expect(game.say(`> ${move.to} ${move.body}`)).toBe('OK');
          }
          const at = waiting.findIndex((m) => m.to === agent && m.round < round && (move.from ?? m.from) === m.from);
          const [message] = at < 0 ? [] : waiting.splice(at, 1);
          expect(game.say(`< ${move.from ?? '?'}`)).toBe(message ? `${message.from} ${message.body}` : '- -');
        });
      }),
    );
  });

  test('a blank line takes no turn, and a halted agent takes no more', () => {
    const game = small(3);
    game.say('');
    game.exit();
    expect(['> 0 lost', 'halt', '? 2 1'].map(game.say)).toEqual(['OK', undefined, '0']);
    game.say('! RLRRDD');
    expect([game.dismissed, game.match.outcome]).toEqual([[0, 2], { won: true, cost: 3, points: 100 }]);
  });

  test('the game is lost when everyone has halted', () => {
    const game = small(2);
    ['halt', 'halt'].forEach(game.say);
    expect(game.loss()).toContain('Every agent halted');
  });

  test('round 4 · N² + 1000 is the last', () => {
    const [late, tooLate] = [small(2), small(2)];
    for (const game of [late, tooLate]) for (let turn = 1; turn < 2 * 1036; turn++) game.say('< ?');
    late.say('! RRDD');
    tooLate.say('< ?');
    expect(late.match.outcome).toMatchObject({ won: true, cost: 1036 });
    expect(tooLate.loss()).toContain('Round 1,036, the last');
  });

  test.each([
    ['? 0 1', 'no cell (0, 1)'],
    ['? 1 4', 'no cell (1, 4)'],
    ['> 2 hi', 'no agent 2'],
    ['< 2', 'no agent 2'],
    ['<', 'a number is missing'],
    ['> 0 12345', 'the body has 5 characters'],
    ['> 0 a\tb', 'character 2 is "\\t"'],
    ['> 0 é', 'character 1 is "\\xc3"'],
    ['> 0\thi', 'a tab follows j'],
    ['halt now', '"now" follows a complete command'],
    ['HALT', 'not a command'],
    ['! D', 'step 1 of the path, "D", runs into the wall at (2, 1)'],
    ['! RU', 'leaves the maze from (1, 2)'],
    ['! RRR', 'leaves the maze from (1, 3)'],
    ['! RRDDL', 'ends at (3, 2)'],
    ['! rrdd', 'none of U, D, L and R'],
    [`! ${'RL'.repeat(8)}RRDD`, 'has 20 letters, more than'],
  ])('%j is refused', (line, cause) => {
    const game = small(2, 4);
    ['> 1 1234', line].forEach(game.say);
    expect(game.loss()).toMatch(/^Agent 1 in round 1, line 1, /);
    expect(game.loss()).toContain(cause);
  });
});

test.each([
  ['3 1 256\n...\n.#.\n...', 'line 4: cell (3, 2) is an open door that closes a cycle'],
  ['3 1 256\n...\n###\n...', 'line 4: cell (3, 1) cannot be reached'],
  ['3 1 256\n...\n#..\n...', 'line 3: cell (2, 2) has two even coordinates'],
  ['3 1 256\n#..\n##.\n...', 'line 2: cell (1, 1) has two odd coordinates'],
  ['3 1 256\n...\n##\n...', 'line 3: the row has 2 cells'],
  ['3 1 256\n...\n##.', 'line 4: the file ends after 2 rows'],
  ['1 1 256\n.\n.', 'line 3: this is one row too many'],
  ['2 1 256\n..\n..', 'line 1: N is 2'],
  ['1 51 256\n.', 'line 1: K is 51'],
  ['1 1 4097\n.', 'line 1: L is 4097'],
  ['1 1\n.', 'line 1: the first line must be'],
])('the test %j is refused', (text, message) => {
  expect(() => readTest(mazeGame, text)).toThrow(message);
});

test('classroom tests are small, and the full ones span the range', () => {
  const spans = (size: 'classroom' | 'full') => {
    const tests = mazeGame.standardTests(streamsOf('seed', 'maze'), size).map(({ test }) => mazeGame.describe(test));
    return ['n', 'k'].map((key) => [Math.min, Math.max].map((pick) => pick(...tests.map((test) => test[key]))));
  };
  expect(spans('classroom').flat()).toEqual([1, 101, 1, 10]);
  expect(spans('full').flat()).toEqual([1, 501, 1, 50]);
});
