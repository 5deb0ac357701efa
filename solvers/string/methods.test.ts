import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { streamsOf } from '../../src-shared/games/random.ts';
import { stringGame } from '../../src-shared/games/string/index.ts';
import { seededRandom } from '../random.ts';
import { detect } from './detecting.ts';
import { oneByOne } from './one-by-one.ts';
import type { Method } from './protocol.ts';

/** Checks that the method finds the secret with legal questions, and returns how many it asked. */
function questionsFor(method: Method, secret: number[]) {
  let questions = 0;
  const found = method(secret.length, (guess) => {
    questions++;
    let distance = 0;
    for (let position = 0; position < secret.length; position++) {
      if (!(guess[position] < 26)) throw new Error(`${guess[position]} is not a letter`);
      distance += Math.abs(guess[position] - secret[position]);
    }
    return distance;
  });
  expect(found.join()).toBe(secret.join());
  return questions;
}

const secrets = fc.array(fc.nat(25), { minLength: 1, maxLength: 300, size: 'max' });
const standard = stringGame
  .standardTests(streamsOf('methods', 'string'), 'full')
  .map(({ test }) => [...test.secret].map((letter) => letter.charCodeAt(0) - 97));

describe('one letter at a time', () => {
  it('finds any secret in N + 1 questions', () => {
    fc.assert(fc.property(secrets, (secret) => questionsFor(oneByOne, secret) === secret.length + 1));
  });
});

describe('the detecting matrix', () => {
  it('finds a secret of every length, in at most that many questions', () => {
    const random = seededRandom(7);
    for (let length = 1; length <= 1000; length++) {
      const secret = Array.from({ length }, () => Math.floor(random() * 26));
      expect(questionsFor(detect, secret)).toBeLessThanOrEqual(length);
    }
  });

  it('finds any secret', () => {
    fc.assert(fc.property(secrets, (secret) => questionsFor(detect, secret) <= secret.length));
  });

  it('finds every letter at every position of the longest secret, in 593 questions', () => {
    for (let first = 0; first < 26; first++) {
      const secret = Array.from({ length: 1000 }, (_, position) => (first + position) % 26);
      expect(questionsFor(detect, secret)).toBe(593);
    }
  });

  it('wins the standard tests', () => {
    for (const secret of standard) expect(questionsFor(detect, secret)).toBeLessThanOrEqual(593);
  });
});
