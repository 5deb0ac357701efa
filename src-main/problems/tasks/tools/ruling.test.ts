import { expect, test } from 'vitest';
import type { Ending } from '../../../judge/index.ts';
import type { Tools } from '../../packages/manifest.ts';
import { ruleOn, usualScorePattern } from './ruling.ts';

interface Case extends Partial<Pick<Ending, 'exitCode' | 'signal'>> {
  out?: string;
  err?: string;
  wrote?: string;
  role?: 'scorer' | 'tester';
  pattern?: string;
  better?: 'lower' | 'higher';
}

function rule({ out = '', err = '', wrote = '1 2\n', role = 'scorer', pattern, better = 'higher', ...how }: Case) {
  const ending = { exitCode: 0, signal: null, exceeded: null, startError: null, stderr: Buffer.from(err), ...how };
  const said = { role, command: ['./tool'], ending: ending as Ending, stdout: out };
  const { verdict, score, message } = ruleOn(said, { score: pattern ?? usualScorePattern } as Tools, better, wrote);
  return verdict === 'AC' ? score : `${verdict} ${message}`;
}

test.each<[string, Case, number | RegExp]>([
  ['the last match', { out: 'Score = 1\r\nScore = 571089\r\n' }, 571089],
  ['commas', { out: 'Score = 1,234,567' }, 1234567],
  ['Topcoder', { role: 'tester', out: 'Seed = 1\nScore = 1.25E3, RunTime = 12 ms\n' }, 1250],
  ['Topcoder’s failure', { role: 'tester', out: 'Bad move\nScore = -1.0\n' }, /^WA Bad move$/],
  ['a rejection', { out: 'Score = 0\nOut of range\n' }, /^WA Out of range$/],
  ['a 0 with no complaint', { out: 'Score = 0\n', better: 'lower' }, 0],
  ['a negative score', { out: 'Score = -7\n' }, -7],
  ['a panic', { exitCode: 101, err: 'panicked at parse\nnote: run with RUST_BACKTRACE' }, /^WA .*101[^]*parse$/],
  ['a crash', { exitCode: null, signal: 'SIGSEGV', out: 'Score = 5' }, /^JE .*SIGSEGV/],
  ['a pattern without a group', { pattern: 'got -?\\d+', out: 'got -15' }, -15],
  ['no score', { out: 'points: 5' }, /^JE .*"score" in tiltyard.yaml[^]*points: 5/],
  ['no number', { out: 'Score = NaN' }, /^JE /],
  ['a bare number that the output holds too', { pattern: '^(\\d+)$', out: 'fine\n2\n', wrote: '1\n2\n' }, 2],

  ['a quotation after the score', { out: 'Score = 0\nBad: Score = 99\n', wrote: 'Score = 99' }, /^WA Bad: Score = 99/],
  ['one that is respaced', { out: 'Score = 0\nBad: Score = 99\n', wrote: 'score\t=\n 99' }, /^WA /],
  ['one that is cut short', { out: 'Score = 0\nBad: Score = 99…\n', wrote: 'Score = 9999' }, /^WA /],
  ['one that the tool’s next number completes', { out: 'Score = 0\nBad: Score= 57\n', wrote: 'Score=' }, /^WA /],
  ['one that the tool’s next line completes', { out: 'Bad: Score=\n57 left\nScore = 0', wrote: 'Score=' }, /^WA /],
  ['one that would swallow the real one', { out: 'Bad: Score=\nScore = 0\n', wrote: 'Score=' }, /^WA Bad/],
  ['one with no score beside it', { out: 'Bad: Score = 99\n', wrote: 'Score = 99' }, /^WA .*wrote itself/],
  ['one on a line of its own', { out: 'Bad line:\nScore = 99\n', wrote: 'Score = 99' }, /^WA .*wrote itself/],
  ['a copy of the real one too', { out: 'Score = 0\nScore = 99', wrote: 'Score = 0\nScore = 99' }, /^WA /],
  ['a log after the score', { role: 'tester', err: 'Score = 9\nScore = 999\n', wrote: 'Score = 999\n' }, 9],
  ['a log, where lower wins', { out: 'Score = 9\nScore = 1\n', wrote: 'Score = 1\n', better: 'lower' }, 9],
  ['a tester’s copy of the output', { role: 'tester', out: 'Score = 99\n', wrote: 'Score = 99\n' }, /^WA /],
  [
    'a log of all that it wrote',
    { role: 'tester', err: 'Score = 99\n', wrote: '\nScore = 99\n' },
    /^WA .*wrote itself/,
  ],
  ['hiding the last of several', { out: 'Score = 8\nScore = 9\nScore = 2', wrote: '# Score = 2' }, 2],
  ['an honest comment', { out: 'N = 4\nScore = 12\n', wrote: '3\n# Score = 12\n' }, 12],
  ['an honest last line', { out: 'Score = 12\n', wrote: '3\nScore = 12\n' }, 12],
])('%s', (_, given, expected) => {
  if (typeof expected === 'number') expect(rule(given)).toBe(expected);
  else expect(rule(given)).toMatch(expected);
});
