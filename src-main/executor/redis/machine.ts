import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import type { Machine } from '../../../src-shared/contract/machines.ts';
import { formatNumber } from '../../../src-shared/format.ts';
import { installedLanguages, isolation, type ProblemRef, type ProgramDescription, runsOn } from '../../judge/index.ts';
import { nodeCommand } from '../../platform/index.ts';
import { localRules, sharesRules } from '../../problems/index.ts';

/** Arithmetic, branches and a megabyte of memory. The best of many short tries is what a core does when undisturbed. */
const speedTest = `const table = new Int32Array(1 << 18);
function run(steps) {
  for (let step = 0, x = 1; step < steps; step++) {
    x ^= x << 13; x ^= x >>> 17; x ^= x << 5;
    if (table[x >>> 14]++ & 1) table[step & 1023] ^= x;
  }
}
let best = 0;
for (let attempt = 0; attempt < 20; attempt++) {
  const before = process.cpuUsage();
  const start = performance.now();
  run(2e6);
  const { user, system } = process.cpuUsage(before);
  best = Math.max(best, 2e6 / (process.platform === 'win32' ? (performance.now() - start) * 1000 : user + system));
}
process.stdout.write(String(best));`;

async function measureSpeed(): Promise<number> {
  const { argv, env } = nodeCommand();
  const { stdout } = await promisify(execFile)(argv[0], ['-e', speedTest], {
    env: { ...process.env, ...env },
    windowsHide: true,
  });
  return Number(stdout);
}

export async function describeThisMachine(name: string, slots: number, portable = false): Promise<Machine> {
  const speed = await measureSpeed();
  const languages = (await installedLanguages()).filter(({ missing }) => !missing);
  return {
    id: randomUUID(),
    name: name.slice(0, 200),
    platform: process.platform,
    arch: process.arch,
    ...localRules(),
    languages: languages.map(({ id, name, version }) => ({ id, name, version })),
    isolated: (await isolation(portable)).isolated,
    speed,
    slots,
    running: 0,
    judged: 0,
  };
}

/** What a job asks of a machine. */
export interface Needs {
  problem: ProblemRef;
  programs: Pick<ProgramDescription, 'language' | 'languageName' | 'binary'>[];
}

export function canTake(machine: Machine, { problem, programs }: Needs): boolean {
  const runs = ({ language, binary }: Needs['programs'][number]): boolean => {
    if (binary) return runsOn(binary, machine);
    return language === 'script' ? machine.platform !== 'win32' : machine.languages.some(({ id }) => id === language);
  };
  return sharesRules(machine, problem) && programs.every(runs);
}

/** Beyond this, a program that is safely within its time limit on one machine may pass it on another. */
const fairRatio = 1.25;

/** What a host should know of the machines that judge for it. */
export function warningsAbout(machines: readonly Machine[]): string[] {
  if (machines.length === 0) return [];
  const own = localRules();
  const bySpeed = machines.toSorted((a, b) => a.speed - b.speed);
  const [slowest, fastest] = [bySpeed[0], bySpeed[bySpeed.length - 1]];
  const ratio = fastest.speed / slowest.speed;
  const unfair = `${fastest.name} is ${formatNumber(ratio, 1)} times as fast as ${slowest.name}, so a time limit is not the same for everyone. Stop the slowest, or allow for it in the limits.`;
  const about = (which: (machine: Machine) => boolean, text: string): string[] =>
    machines.filter(which).map(({ name }) => `${name} ${text}`);
  return [
    ...(ratio > fairRatio ? [unfair] : []),
    ...about(({ isolated }) => !isolated, 'does not isolate programs.'),
    ...about(
      ({ version, rules }) =>
        version !== own.version || Object.keys(own.rules).some((id) => rules[id] !== own.rules[id]),
      'runs another version of Tiltyard, and gets no problem whose rules may differ. Update it.',
    ),
  ];
}
