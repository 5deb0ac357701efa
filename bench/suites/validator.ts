import { execFileSync } from 'node:child_process';
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nodeCommand } from '../../src-main/platform/paths.ts';
import { formatBytes, formatMs } from '../../src-shared/format.ts';
import type { Suite } from '../report.ts';

const megabyte = 1024 * 1024;
const numbers = Array.from({ length: 80_000 }, (_, index) => (index * 7919) % 1_000_003);

/** Each is a piece to repeat, of an output and of an answer that is spelled otherwise. */
const shapes = [
  { name: 'whole numbers', output: `${numbers.join(' ')} `, answer: `${numbers.join('\n')}\n`, flags: [] },
  {
    name: 'decimals with a tolerance',
    output: numbers.map((number) => `${number}.4999\n`).join(''),
    answer: numbers.map((number) => `${number}.5\n`).join(''),
    flags: ['float_tolerance', '1e-3'],
  },
  { name: 'one token', output: 'a'.repeat(megabyte), answer: 'A'.repeat(megabyte), flags: [] },
];

const suite: Suite = async (bench) => {
  const { argv, env } = nodeCommand();
  const script = join(import.meta.dirname, '..', 'validator', 'compare.ts');
  const files = ['output', 'answer'].map((name) => join(bench.scratch, name));

  for (const { name, output, answer, flags } of shapes) {
    const [small, large] = [5, 100].map((megabytes) => {
      for (const file of files) writeFileSync(file, '');
      for (let size = 0; size < megabytes * megabyte; size += output.length) {
        appendFileSync(files[0], output);
        appendFileSync(files[1], answer);
      }
      const printed = execFileSync(argv[0], [...argv.slice(1), script, ...files, ...flags], {
        env: { ...process.env, ...env },
      });
      return JSON.parse(printed.toString()) as { ms: number; peakKb: number };
    });
    const detail = `${formatBytes(large.peakKb * 1024)} against ${formatBytes(small.peakKb * 1024)}, in ${formatMs(large.ms)}`;
    bench.check(
      `the default validator's peak memory on 100 MB of ${name}, over that on 5 MB`,
      large.peakKb / small.peakKb,
      { atMost: 1.1 },
      detail,
    );
  }
};

export default suite;
