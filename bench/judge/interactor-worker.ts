import { pinWorker } from '../../src-main/judge/cores.ts';
import { succeeded } from '../../src-main/judge/ending.ts';
import { interact } from '../../src-main/judge/interact.ts';
import type { ProcessSpec } from '../../src-main/judge/runner.ts';
import { timed } from '../report.ts';
import { floorMs, ninePairs } from './programs.ts';

const [floor, interactor, contestant] = process.argv.slice(2);
const spec = (...argv: string[]): ProcessSpec => ({
  argv,
  readable: [argv[0]],
  limits: { cpuMs: 10_000, memoryMb: 512 },
});

async function converse(): Promise<void> {
  const pairing = { program: spec(contestant, 'triangles'), interactor: spec(interactor), accepts: [0] };
  const ended = await interact({ ...pairing, portable: false, record: true });
  const whole = ended.dialogue?.count === 2 * 161_700 + 101;
  if (!whole || !ended.isolated || !succeeded(ended.program) || !succeeded(ended.interactor))
    throw new Error('a run failed');
}

await pinWorker();
const figures = await ninePairs(
  () => timed(converse),
  () => floorMs(floor, 'pair', interactor, contestant, 'triangles'),
);
console.log(JSON.stringify(figures));
