import type { Check } from '../../src-shared/contract/doctor.ts';
import { messageOf } from '../../src-shared/errors.ts';
import { chooseBackend, type Command, type CommandResult, ownNode } from '../judge/index.ts';

export type Observation = Pick<Check, 'status' | 'detail' | 'advice'>;

/** Something to try. */
export interface Checkup {
  id: string;
  name: string;
  attempt(signal?: AbortSignal): Promise<Observation>;
}

export const works = (detail: string): Observation => ({ status: 'works', detail, advice: '' });
export const fails = (detail: string, advice: string): Observation => ({ status: 'fails', detail, advice });
export const absent = (detail: string, advice = ''): Observation => ({ status: 'absent', detail, advice });

export function waiting({ id, name }: Pick<Checkup, 'id' | 'name'>): Check {
  return { id, name, status: 'waiting', works: false, detail: '', advice: '' };
}

export async function perform(checkup: Checkup, signal?: AbortSignal): Promise<Check> {
  const observation = await checkup
    .attempt(signal)
    .catch((error: unknown) => fails('It could not be tried.', messageOf(error)));
  signal?.throwIfAborted();
  return { ...waiting(checkup), ...observation, works: observation.status === 'works' };
}

export type Probe = Partial<Command> & { argv: string[] };

/** Probes are written in JavaScript, which needs no compiler. */
export function script(code: string, ...args: string[]): Probe {
  const { path, env, readable } = ownNode();
  return { argv: [path, '-e', code, ...args], env, readable };
}

export async function runProbe(probe: Probe, portable = false): Promise<CommandResult> {
  const backend = await chooseBackend(portable);
  return backend.command({ limits: { cpuMs: 10_000, memoryMb: 512 }, maxOutputBytes: 65_536, ...probe });
}

export function probeEnding({ startError, exceeded, signal, exitCode, stderr }: CommandResult): string {
  const ending =
    startError ?? (exceeded ? `it passed the ${exceeded} limit` : `it ended with ${signal ?? `status ${exitCode}`}`);
  return `${ending}\n${stderr.toString().slice(0, 1000)}`.trim();
}
