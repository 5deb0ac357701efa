import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { formatMs } from '../../src-shared/format.ts';
import { appRoot, builtPath, nodeCommand } from '../../src-main/platform/paths.ts';
import { timed, type Suite } from '../report.ts';

/** Runs the real command, so its start-up counts too. */
async function timeCompare(args: string[], expected: { executed: number; cached: number }): Promise<number> {
  const { argv, env } = nodeCommand();
  const command = [...argv.slice(1), builtPath('main', 'cli.js'), 'compare', ...args, '--json'];
  let output = '';
  const ms = await timed(() => {
    output = execFileSync(argv[0], command, { env: { ...process.env, ...env }, encoding: 'utf8', maxBuffer: 1 << 28 });
  });
  const { executed, cached } = JSON.parse(output) as typeof expected;
  if (executed !== expected.executed || cached !== expected.cached) {
    throw new Error(`${executed} runs were played and ${cached} cached, not ${JSON.stringify(expected)}`);
  }
  return ms;
}

const suite: Suite = async (bench) => {
  const solvers = ['triangles', 'ref:simple', 'ref:baseline', '--runs', '40'];
  const first = await timeCompare(solvers, { executed: 80, cached: 0 });
  const again = await timeCompare(solvers, { executed: 0, cached: 80 });
  bench.check(
    'a fully cached comparison over the first',
    again / first,
    { atMost: 0.1 },
    `${formatMs(again)} and ${formatMs(first)}`,
  );

  const programs = ['0', '1'].map((thrifty) => {
    const program = join(bench.scratch, `guesser-${thrifty}`);
    execFileSync('cc', [
      '-O2',
      `-DTHRIFTY=${thrifty}`,
      '-o',
      program,
      join(appRoot, 'src-main/compare/testing/guesser.c'),
    ]);
    return program;
  });
  const play = (runs: number): Promise<number> =>
    timeCompare(['string', ...programs, '--param', 'n=20..60', '--seed', `${runs}`, '--runs', `${runs / 2}`], {
      executed: runs,
      cached: 0,
    });
  const [few, many] = [await play(1000), await play(10_000)];
  bench.check('10,000 runs over 1,000', many / few, { atMost: 12 }, `${formatMs(many)} and ${formatMs(few)}`);
};

export default suite;
