// What the tuner is measured against. Both get each score relative to its test's level, which a user would have to estimate.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Random } from '../../src-shared/games/random.ts';
import { type Settings, settingsAt } from '../../src-shared/tune/knobs.ts';
import { type Landscape, sum } from './landscape.ts';

/** The loss of the best of random settings, which all play the same tests. */
export function randomSearch(
  { knobs, relative, loss }: Landscape,
  seed: number,
  tests: number,
  budget: number,
): number {
  const random = new Random('random search', String(seed));
  const tried = Array.from({ length: Math.floor(budget / tests) }, () => {
    const settings = settingsAt(
      knobs,
      Array.from(knobs, () => random.fraction()),
    );
    return { settings, total: sum(Array.from({ length: tests }, (_, test) => relative(settings, `${seed} ${test}`))) };
  });
  return loss(tried.reduce((best, next) => (next.total > best.total ? next : best)).settings);
}

/** Optuna, in a Python that has it. */
export class Optuna implements Disposable {
  private readonly child;
  private readonly lines;

  constructor(python: string) {
    this.child = spawn(python, [join(import.meta.dirname, 'tpe.py')], { stdio: ['pipe', 'pipe', 'inherit'] });
    this.lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** The loss of its best settings after each of the budgets. */
  async search(
    { knobs, relative, loss }: Landscape,
    seed: number,
    tests: number,
    budgets: number[],
  ): Promise<number[]> {
    this.child.stdin.write(`${JSON.stringify({ knobs, seed, tests, budgets })}\n`);
    for (;;) {
      const { value, done } = await this.lines.next();
      if (done) throw new Error('Optuna ended early.');
      const message: { found?: Settings[]; settings: Settings; test: number } = JSON.parse(value);
      if (message.found) return message.found.map(loss);
      this.child.stdin.write(`${relative(message.settings, `${seed} ${message.test}`)}\n`);
    }
  }

  [Symbol.dispose](): void {
    this.child.stdin.end();
  }
}
