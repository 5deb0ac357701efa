import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { chooseBackend } from '../../backends/index.ts';
import { has, languageOf, output, prepare } from '../testing/run.ts';
import { make } from './make.ts';
import { handPrecompilingTo, type Order, validSeal } from './store.ts';

test.runIf(has('java'))('javac starts from an archive of its classes, and the program does not', async () => {
  const orders: Order[] = [];
  vi.stubEnv('TILTYARD_PRECOMPILE', '');
  handPrecompilingTo((order) => orders.push(order));
  const sum = (version: number) => ({ 'Sum.java': `${languageOf('java').example}// ${version}` });
  await Promise.all([prepare(sum(1)), prepare(sum(2))]);
  await make(orders[0]);
  expect(validSeal(orders[0].folder)).not.toBeNull();

  const command = vi.spyOn(await chooseBackend(), 'command');
  // With this, a JVM that cannot use its archive does not start.
  expect(await output(sum(3), { flags: ['-J-Xshare:on'] })).toBe('7');
  const archive = join(orders[0].folder, 'javac.jsa');
  expect(command.mock.calls.map(([{ argv }]) => argv.join().includes(archive))).toEqual([true, false]);
});
