import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { findGame } from '../../../src-shared/games/index.ts';
import { type Dialogue, entryBytes } from '../../../src-shared/replay/replay.ts';
import type { Limits } from '../../../src-shared/run.ts';
import { homeFolder } from '../../platform/paths.ts';
import { playTask } from '../../problems/judge.ts';
import { playGame, type Seating } from '../../problems/tasks/game.ts';
import type { Command, Runnable } from '../backends/backend.ts';
import { chooseBackend } from '../backends/index.ts';

const built = new Map<string, string>();

/** Compiles a C file of fixtures/, once. */
export function fixture(name: string) {
  if (!built.has(name)) {
    const target = join(mkdtempSync(join(homeFolder(), 'fixture-')), basename(name, '.c'));
    execFileSync('cc', ['-O1', '-w', '-pthread', '-o', target, join(import.meta.dirname, '..', 'fixtures', name)]);
    built.set(name, target);
  }
  return built.get(name)!;
}

export function runnableOf(argv: string[], more: Partial<Runnable> = {}): Runnable {
  const flushHint = 'Call fflush(stdout).';
  return { argv, env: {}, readable: [argv[0]], language: 'c', flushHint, outOfMemory: [], baseMemoryMb: 2, ...more };
}

/** The tests whose answers fixtures/zoo.c knows. */
export function zooTest(game: string, agents = 3) {
  const lines = {
    string: ['asd'],
    triangles: ['0001', '0001', '0001', '1110'],
    maze: [`3 ${agents} 256`, '...', '##.', '...'],
  }[game]!;
  return findGame(game)!.parseTest(lines);
}

export const zooLimits: Limits = { cpuMs: 2000, memoryMb: 128 };

export interface ZooOptions extends Partial<Limits> {
  portable?: boolean;
  agents?: number;
}

/** With whether its back end isolates. */
export async function runCommand({ portable = false, ...command }: Command & { portable?: boolean }) {
  const backend = await chooseBackend(portable);
  return { ...(await backend.command(command)), isolated: backend.isolation.isolated };
}

/** Judges a program that is ready to start, as the judge would a job's one player. */
export async function play({
  runnable,
  portable,
  ...rest
}: Omit<Seating, 'players'> & { runnable: Runnable; portable: boolean }) {
  const backend = await chooseBackend(portable);
  const seating = { ...rest, players: [runnable] };
  const task = { agents: rest.game.agents(rest.test), play: () => playGame(seating, backend) };
  const { results, dialogue } = await playTask(task, seating, backend);
  return { result: results[0], dialogue };
}

export function playZoo(game: string, acts: string[], { portable = false, agents, ...limits }: ZooOptions = {}) {
  return play({
    game: findGame(game)!,
    test: zooTest(game, agents),
    runnable: runnableOf([fixture('zoo.c'), game, ...acts]),
    limits: { ...zooLimits, ...limits },
    portable,
    record: true,
  });
}

/** Each entry as a sign for its kind, and its text. */
export function entriesOf(dialogue: Dialogue | null) {
  return Array.from({ length: dialogue!.count }, (_, index) => {
    const sign = ['>', '<', 'exit', 'err', 'note'][dialogue!.kinds[index]];
    return `${sign} ${Buffer.from(entryBytes(dialogue!, index))}`.trim();
  });
}

/** One that has ended but was not yet reaped has no command line. */
export function isAlive(pid: string | number) {
  try {
    return readFileSync(`/proc/${pid}/cmdline`).length > 0;
  } catch {
    return false;
  }
}
