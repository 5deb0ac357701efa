import type { ProcessSpec } from '../../src-main/judge/backends/backend.ts';
import { chooseBackend } from '../../src-main/judge/backends/index.ts';
import { succeeded } from '../../src-main/judge/ending.ts';
import { Transcript } from '../../src-main/judge/transcript.ts';
import { timed } from '../report.ts';
import { floorMs, ninePairs } from './programs.ts';

const backend = await chooseBackend();
const [floor, interactor, contestant] = process.argv.slice(2);
const spec = (...argv: string[]): ProcessSpec => ({
  argv,
  readable: [argv[0]],
  limits: { cpuMs: 10_000, memoryMb: 512 },
});

async function converse(): Promise<void> {
  const pairing = { program: spec(contestant, 'triangles'), interactor: spec(interactor), accepts: [0] };
  const transcript = new Transcript();
  const ended = await backend.interact(pairing, transcript);
  const whole = transcript.dialogue([ended.program]).count === 2 * 161_700 + 101;
  if (!whole || !backend.isolation.isolated || !succeeded(ended.program) || !succeeded(ended.interactor))
    throw new Error('a run failed');
}

await backend.pin();
const figures = await ninePairs(
  () => timed(converse),
  () => floorMs(floor, 'pair', interactor, contestant, 'triangles'),
);
console.log(JSON.stringify(figures));
