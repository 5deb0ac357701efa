import { constants } from 'node:os';
import { resolve } from 'node:path';
import { wallLimitMs } from '../../../../src-shared/run.ts';
import type { Ending, Exceeded } from '../../ending.ts';
import { cpuStopMs } from '../../repeat.ts';
import { type Command, diskLimitOf, usualOutputBytes } from '../backend.ts';

/** A request is four 32-bit words: one of these, a child, flags, and the size of the fields that follow. */
export const Operation = {
  pin: 0,
  open: 1,
  start: 2,
  sync: 3,
  await: 4,
  stop: 5,
  report: 6,
  finish: 7,
  grant: 8,
  look: 9,
} as const;
export const Mode = { play: 0, command: 1, relay: 2, host: 3 } as const;
export const recordFlag = 4;

export interface Features {
  /** The version, or 0. */
  landlock: number;
  seccomp: boolean;
}

/** The supervisor's first line: what the kernel has, and its descriptors for the judge to open. */
export interface Greeting extends Features {
  requests: number;
  replies: number;
  turns: number;
  bulk: number;
}

/** Times are in microseconds. */
export interface ChildReport {
  exitCode: number;
  signal: number;
  stopped: boolean;
  refusedProcess: boolean;
  refusedSocket: boolean;
  signalled: boolean;
  /** These six tell of a hosted program. */
  started: boolean;
  endedFirst: boolean;
  inputEnded: boolean;
  owed: boolean;
  endedAt: number;
  outputBytes: number;
  cpu: number;
  wall: number;
  memoryKb: number;
  soundAt: number;
  soundUnread: number;
  /** Where the kept standard error lies in the bulk file. */
  errors: [number, number];
  errorsTotal: number;
  exceeded: Exceeded | null;
  /** Or `full`, for a program that had no room to write. */
  startError: string | null;
}

export interface RunReport {
  /** How much of the bulk file is a command's output, or the relay's log. */
  outputSize: number;
  programFirst: boolean;
  children: ChildReport[];
}

const cleanEnvironment = { PATH: '/usr/local/bin:/usr/bin:/bin', LANG: 'C.UTF-8' };

/** A program as the fields that `read_specs` in supervisor/run.c takes. */
export function fieldsOf(spec: Command, copies = 1): string[] {
  const { limits } = spec;
  const paths = (tag: string, list: (string | undefined)[] = []): string[] =>
    list.flatMap((path) => (path === undefined ? [] : tag + resolve(path)));
  return [
    `+${copies}`,
    ...spec.argv.map((argument) => `a${argument}`),
    ...Object.entries({ ...cleanEnvironment, ...spec.env }).map(([name, value]) => `e${name}=${value}`),
    ...paths('r', spec.readable),
    ...paths('w', spec.writable),
    ...paths('d', [spec.cwd]),
    ...paths('i', [spec.stdin]),
    ...paths('o', [spec.stdout]),
    `C${Math.round(limits.cpuMs * 1000)}`,
    `S${Math.round(cpuStopMs(limits) * 1000)}`,
    `W${Math.round((spec.wallMs ?? wallLimitMs(limits)) * 1000)}`,
    ...(limits.cpuPerTurnMs === undefined ? [] : [`T${Math.round(limits.cpuPerTurnMs * 1000)}`]),
    `M${Math.round(limits.memoryMb * 1024)}`,
    `O${Math.round(spec.maxOutputBytes ?? usualOutputBytes)}`,
    `D${Math.round(diskLimitOf(spec))}`,
    ...(spec.mayStartProcesses ? ['F'] : []),
    ...(spec.maxProcesses ? [`P${spec.maxProcesses}`] : []),
    ...(spec.countStderr ? ['E'] : []),
  ];
}

// Of two names for one signal, the first is the usual one.
const signalNames = new Map(
  Object.entries(constants.signals)
    .map(([name, number]) => [number, name] as const)
    .reverse(),
);

/** What to take from the monotonic clock's milliseconds to get `performance.now()`. */
function clockOrigin(): number {
  const reading = (): number => Number(process.hrtime.bigint()) / 1e6 - performance.now();
  // A pause between the two clocks can only make a reading too small.
  return Math.max(reading(), reading(), reading());
}
const origin = clockOrigin();

export const lastSoundOf = (micros: number, unreadBytes: number): Ending['lastSound'] => ({
  at: micros / 1000 - origin,
  unreadBytes,
});

export function endingOf(report: ChildReport, stderr: Buffer): Ending {
  const { signal, stopped } = report;
  const ownSignal = signal !== 0 && !(stopped && signal === constants.signals.SIGKILL);
  return {
    exitCode: signal === 0 ? report.exitCode : null,
    signal: ownSignal ? (signalNames.get(signal) ?? `signal ${signal}`) : null,
    ...(report.signalled && { signalled: true }),
    exceeded: report.exceeded,
    startError: report.startError,
    refused: [
      ...(report.refusedProcess ? ['process' as const] : []),
      ...(report.refusedSocket ? ['socket' as const] : []),
    ],
    cpuMs: report.cpu / 1000,
    wallMs: report.wall / 1000,
    memoryKb: report.memoryKb,
    stderr,
    stderrBytes: report.errorsTotal,
    lastSound: lastSoundOf(report.soundAt, report.soundUnread),
  };
}
