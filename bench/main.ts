import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { UserError } from '../src-shared/errors.ts';
import type { Bench, Suite } from './report.ts';

const args = process.argv.slice(2);
const available = readdirSync(join(import.meta.dirname, 'suites')).map((file) => basename(file, '.ts'));
const firstOption = args.findIndex((arg) => arg.startsWith('--'));
const named = firstOption < 0 ? args : args.slice(0, firstOption);

function expectAmong(names: string[], known: string[], what: string): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new UserError(`There is no ${what} ${unknown}. There are ${known.join(', ')}.`);
}

const scratch = mkdtempSync(join(tmpdir(), 'tiltyard-bench-'));
process.env.TILTYARD_HOME = join(scratch, 'home');

const bench: Omit<Bench, 'scratch'> = {
  option: (name) => args.filter((_, index) => args[index - 1] === `--${name}`),
  chosen(option, parts) {
    const names = bench.option(option);
    expectAmong(names, Object.keys(parts), `--${option}`);
    return Object.entries(parts).filter(([name]) => names.length === 0 || names.includes(name));
  },
  flag: (name) => args.includes(`--${name}`),
  note: (text) => console.log(text.replace(/^/gm, '        ')),
  check(what, value, target, detail) {
    const [met, wanted] =
      'atMost' in target
        ? [value <= target.atMost, `at most ${target.atMost}`]
        : [value >= target.atLeast, `at least ${target.atLeast}`];
    if (!met) process.exitCode = 1;
    const figure = Number(value.toPrecision(4));
    console.log(`${met ? 'met   ' : 'MISSED'}  ${what}: ${figure} (${wanted})${detail ? `; ${detail}` : ''}`);
  },
};

console.log(`${cpus().length} cores, ${cpus()[0]?.model}, ${process.platform}, Node ${process.versions.node}`);
try {
  expectAmong(named, available, 'suite');
  for (const name of named.length > 0 ? named : available) {
    console.log(`\n${name}`);
    const { default: suite } = (await import(`./suites/${name}.ts`)) as { default: Suite };
    mkdirSync(join(scratch, name));
    await suite({ ...bench, scratch: join(scratch, name) });
  }
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
