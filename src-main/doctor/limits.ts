import { formatBytes, formatMs } from '../../src-shared/format.ts';
import { wallLimitMs } from '../../src-shared/run.ts';
import { LocalPool } from '../executor/index.ts';
import { type CommandResult, programFromFiles } from '../judge/index.ts';
import { MemoryBlobs } from '../platform/index.ts';
import { evaluate, openProblem } from '../problems/index.ts';
import { type Checkup, fails, type Probe, probeEnding, runProbe, script, works } from './check.ts';

const sandboxOnly =
  'Only the sandbox does this. It needs Linux, and a Tiltyard that was built with a C compiler at hand.';

/** Each probe ends by itself soon after its limit, in case nothing stops it. */
function overrun(
  id: string,
  name: string,
  probe: () => Probe,
  stoppedBy: string[],
  measured: (ending: CommandResult) => string,
): Checkup {
  return {
    id,
    name,
    async attempt(signal) {
      const ending = await runProbe({ ...probe(), signal });
      if (stoppedBy.includes(String(ending.exceeded))) return works(measured(ending));
      return fails(`The program was not stopped by this limit: ${probeEnding(ending)}.`, sandboxOnly);
    },
  };
}

const idleCheckup: Checkup = {
  id: 'idle',
  name: 'A missing flush is noticed at once',
  async attempt(signal) {
    const blobs = new MemoryBlobs();
    const pool = new LocalPool({ jobs: 1 });
    const problem = await openProblem('string', blobs, pool);
    const data = Buffer.from('while (require("fs").readSync(0, Buffer.alloc(4096)) > 0);');
    const program = programFromFiles('idle.js', [{ path: 'idle.js', data }], blobs);
    const limits = { cpuMs: 1500, memoryMb: 512 };
    const playing = evaluate(pool, problem, program, problem.samples()[0], { blobs, limits, signal });
    const { result } = await playing.finally(() => pool.close());
    if (result.verdict !== 'ILE') return fails(`A program that only reads got ${result.verdict}.`, result.message);
    if (result.wallMs >= wallLimitMs(limits)) return fails('It is noticed only at the wall-clock limit.', sandboxOnly);
    return works(`A program that only reads got ILE ${formatMs(result.wallMs)} after it started.`);
  },
};

export const limitCheckups: Checkup[] = [
  overrun(
    'cpu',
    'CPU time is limited',
    () => ({
      ...script('while (process.cpuUsage().user < 3e6) for (let i = 0; i < 1e6; i++);'),
      limits: { cpuMs: 500, memoryMb: 512 },
    }),
    ['cpu'],
    ({ cpuMs }) => `A busy loop with a limit of 500 ms was stopped at ${formatMs(cpuMs)}.`,
  ),
  overrun(
    'wall',
    'Wall-clock time is limited',
    () => ({ ...script('setTimeout(() => {}, 30000)'), limits: { cpuMs: 500, memoryMb: 512 } }),
    ['wall', 'asleep'],
    ({ wallMs }) => `A sleeping program with a limit of 2 s was stopped at ${formatMs(wallMs)}.`,
  ),
  overrun(
    'memory',
    'Memory is limited',
    () => ({
      ...script('const all = Buffer.alloc(300 << 20, 1); setTimeout(() => all, 3000)'),
      limits: { cpuMs: 10_000, memoryMb: 160 },
    }),
    ['memory'],
    ({ memoryKb }) => `A growing program with a limit of 160 MB was stopped at ${formatBytes(memoryKb * 1024)}.`,
  ),
  overrun(
    'output',
    'Output is limited',
    () => script('process.stdout.write(Buffer.alloc(1 << 20)); setTimeout(() => {}, 3000)'),
    ['output'],
    () => 'A program that wrote too much was stopped.',
  ),
  overrun(
    'disk',
    'The scratch folder is limited',
    () => ({
      ...script(
        'for (let i = 0; i < 16; i++) fs.writeFileSync(`f${i}`, Buffer.alloc(1 << 19)); setTimeout(() => {}, 3000)',
      ),
      maxDiskBytes: 1 << 20,
    }),
    ['disk'],
    () => 'A program that filled it was stopped.',
  ),
  idleCheckup,
];
