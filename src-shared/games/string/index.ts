import { usualLineBytes, type Game } from '../game.ts';
import { randomString, standardTests } from './generator.ts';
import { StringMatch } from './rules.ts';
import { statement } from './statement.ts';
import { formatTest, maxLength, parseTest, type StringTest } from './test.ts';

export const stringGame: Game<StringTest> = {
  id: 'string',
  title: 'Guess the string',
  summary: 'Find a hidden word from how far off your guesses are in total.',
  statement,
  rulesVersion: 1,
  limits: { cpuMs: 1000, memoryMb: 512 },
  costUnit: 'questions',
  scoring: 'worst',
  scoredAgainstField: false,
  parameters: [{ name: 'n', label: 'Length N', min: 1, max: maxLength, step: 1, usual: [100, maxLength] }],
  parseTest,
  formatTest,
  generate: (random, { n }) => randomString(random, n),
  describe: ({ secret }) => ({ n: secret.length }),
  standardTests,
  sampleTests: () => ['asd', 'tiltyard'].map((secret, index) => ({ name: `sample-${index + 1}`, test: { secret } })),
  demoTests: (random) => [24, 200, 1000].map((n) => ({ name: `random-${n}`, test: randomString(random(`${n}`), n) })),
  agents: () => 1,
  maxLineBytes: () => usualLineBytes,
  start: (test, table) => new StringMatch(test, table),
};
