import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatMs } from '../../src-shared/format.ts';
import { writeProblem } from '../classroom/class.ts';
import { tiltyard } from '../command.ts';
import { type Bench, median, type Suite, timed } from '../report.ts';

const limitMs = 500;
const rounds = 5;

/** Each round has a new source, so compiling counts. `prepare` gives the command to time, and how to get its verdict. */
async function measure(bench: Bench, what: string, prepare: (program: string) => [string[], string[]?]): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const program = join(bench.scratch, 'endless.c');
    writeFileSync(program, `// ${what} ${round}\nint main(void) { for (;;) {} }\n`);
    const [command, report] = prepare(program);
    let output = '';
    times.push(await timed(() => (output = tiltyard(...command))));
    if (!(report ? tiltyard(...report) : output).includes('TLE')) throw new Error(`${what} gave no TLE`);
  }
  bench.check(`${what}, in time limits`, median(times) / limitMs, { atMost: 5 }, formatMs(median(times)));
}

/** A program that never ends, on 40 tests. */
const suite: Suite = async (bench) => {
  const { id, path } = writeProblem(bench.scratch, 'sum', 40, 1, limitMs / 1000);
  await measure(bench, 'judge --stop-early', (program) => [['judge', path, program, '--stop-early']]);
  let contests = 0;
  await measure(bench, 'contest judge --verdicts-only', (program) => {
    const file = join(bench.scratch, `${++contests}.tiltyard`);
    tiltyard('contest', 'create', file, '--rule', 'icpc', '--problem', path);
    tiltyard('contest', 'submit', file, 'Ada', id, program);
    return [
      ['contest', 'judge', file, '--verdicts-only'],
      ['contest', 'submissions', file],
    ];
  });
  const all = await timed(() => tiltyard('judge', path, join(bench.scratch, 'endless.c')));
  bench.note(`with every test played: ${(all / limitMs).toFixed(1)} time limits; ${formatMs(all)}`);
};

export default suite;
