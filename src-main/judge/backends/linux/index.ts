import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Transcript } from '../../transcript.ts';
import { type Backend, type BackendProbe, type GuardId, guards, type Isolation } from '../backend.ts';
import { PipeLoop } from './pipe-loop.ts';
import { type Features, fieldsOf, Mode, Operation, recordFlag, type RunReport } from './protocol.ts';
import type { Supervisor } from './supervisor.ts';
import { kernelFeatures, nativePath, pin, pipes, withSupervisor } from './supervisors.ts';
import { signalTurns, turnThread } from './turn-signal.ts';

/** See supervisor/log.c. */
const maxLogBytes = 64 * 1024 * 1024;
const [headerBytes, stderrStream] = [8, 2];
/** More than the longest record. */
const pieceBytes = 256 * 1024;

/** Takes the whole records at the start of a piece of the relay's log, and returns their length. */
function takeRecords(log: Buffer, transcript: Transcript): number {
  const view = new DataView(log.buffer, log.byteOffset, log.length);
  let at = 0;
  while (at + headerBytes <= log.length) {
    const word = view.getUint32(at, true);
    const stream = word & 3;
    const seat = word >>> 24;
    const start = at + headerBytes;
    const end = start + ((word & 0xffffff) >>> 2);
    if (end > log.length) break;
    if (stream === stderrStream) transcript.markStderr(seat, view.getFloat64(start, true));
    else transcript.addBytes(stream as 0 | 1, log, start, end, view.getUint32(at + 4, true), seat);
    at = end;
  }
  return at;
}

function readLog(supervisor: Supervisor, size: number, transcript: Transcript): void {
  const piece = Buffer.allocUnsafe(Math.min(size, pieceBytes));
  for (let at = 0; at < size;)
    at += takeRecords(supervisor.readBulk(at, Math.min(size, at + pieceBytes), piece), transcript);
  if (size > maxLogBytes) transcript.cutShort();
}

/** A run that the supervisor sees through by itself. */
async function runToEnd<Result>(
  { flags, fields, signal }: { flags: number; fields: string[]; signal?: AbortSignal },
  read: (report: RunReport, supervisor: Supervisor) => Result,
): Promise<Result> {
  signal?.throwIfAborted();
  const result = await withSupervisor(async (supervisor) => {
    const stop = (): void => supervisor.close();
    signal?.throwIfAborted();
    signal?.addEventListener('abort', stop);
    try {
      supervisor.request(Operation.open, 0, flags, fields);
      supervisor.request(Operation.start);
      return read(await supervisor.event<RunReport>(), supervisor);
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      signal?.removeEventListener('abort', stop);
    }
  });
  signal?.throwIfAborted();
  return result;
}

const running: Pick<Backend, 'play' | 'command' | 'interact' | 'host'> = {
  async play(players, switchboard) {
    const needsTurns = switchboard.seats.length > 1 || players[0].limits.cpuPerTurnMs !== undefined;
    const thread = needsTurns ? await turnThread() : null;
    return withSupervisor((supervisor) => {
      const stopSignalling = thread && signalTurns(thread, supervisor);
      try {
        return new PipeLoop(supervisor, switchboard, players).play();
      } finally {
        stopSignalling?.();
      }
    });
  },

  command(command) {
    const fields = fieldsOf({ ...command, countStderr: command.countStderr ?? true });
    return runToEnd({ flags: Mode.command, fields, signal: command.signal }, (report, supervisor) => ({
      ...supervisor.ending(report.children[0], command.argv[0]),
      stdout: supervisor.readBulk(0, report.outputSize),
    }));
  },

  interact({ program, interactor, accepts, signal }, transcript) {
    const fields = [...fieldsOf(program), ...fieldsOf(interactor), `A,${accepts.join()},`];
    return runToEnd({ flags: Mode.relay | (transcript ? recordFlag : 0), fields, signal }, (report, supervisor) => {
      if (transcript) readLog(supervisor, report.outputSize, transcript);
      return {
        program: supervisor.ending(report.children[0], program.argv[0]),
        interactor: supervisor.ending(report.children[1], interactor.argv[0]),
        first: report.programFirst ? 'program' : 'interactor',
      };
    });
  },

  host({ tool: commandOf, seats, suspects, folder, signal }, transcript) {
    const standIn = nativePath('supervisor');
    const standIns = seats.map((_, seat) => join(folder, `${seat + 1}.seat`));
    for (const path of standIns) symlinkSync(standIn, path);
    const { readable = [], writable = [], ...tool } = commandOf(standIns);
    const fields = [
      ...seats.flatMap((program, seat) => [
        ...fieldsOf(program),
        `j${standIns[seat]}`,
        ...(suspects?.has(seat) ? [`?${suspects.get(seat)}`] : []),
      ]),
      ...fieldsOf({ ...tool, readable: [...readable, standIn], writable: [...writable, folder], countStderr: true }),
    ];
    return runToEnd({ flags: Mode.host | (transcript ? recordFlag : 0), fields, signal }, (report, supervisor) => {
      if (transcript) readLog(supervisor, report.outputSize, transcript);
      return {
        tool: supervisor.ending(report.children[seats.length], tool.argv[0]),
        seats: seats.map(({ argv }, seat) => {
          const child = report.children[seat];
          const { started, endedFirst: first, inputEnded, owed, endedAt, outputBytes } = child;
          if (!started) return null;
          return { ending: supervisor.ending(child, argv[0]), first, inputEnded, owed, endedAt, outputBytes };
        }),
      };
    });
  },
};

type KernelFeature = keyof Features;

/** What each guard needs of the kernel. */
const needs: Record<GuardId, KernelFeature[]> = {
  read: ['landlock'],
  write: ['landlock', 'seccomp'],
  network: ['seccomp'],
  processes: ['seccomp'],
  others: ['landlock', 'seccomp'],
  limits: ['seccomp'],
  agents: ['landlock', 'seccomp'],
  privileges: [],
};

const lacks: Record<KernelFeature, string> = {
  landlock: 'This kernel has no Landlock, which needs Linux 5.13 or later with "landlock" in its lsm= boot option.',
  seccomp: 'This kernel has no usable seccomp filters, which need Linux 4.17 or later on x86-64 or ARM64.',
};

function isolationWith(features: Features): Isolation {
  const reasonFor = (needed: KernelFeature[]): string =>
    needed.flatMap((feature) => (features[feature] ? [] : lacks[feature])).join(' ');
  const open = guards.filter(({ id }) => reasonFor(needs[id])).map(({ without }) => without);
  const abilities = open.length > 0 ? new Intl.ListFormat('en').format(open) : '';
  return {
    runner: 'sandbox',
    isolated: open.length === 0,
    guards: guards.map(({ id, title }) => ({
      id,
      title,
      inForce: !reasonFor(needs[id]),
      reason: reasonFor(needs[id]),
    })),
    notice: abilities && `Isolation is incomplete: a program can ${abilities}. ${reasonFor(['landlock', 'seccomp'])}`,
  };
}

export const probeLinux: BackendProbe = async () => {
  if (process.platform !== 'linux') return null;
  const found = await kernelFeatures();
  if ('missing' in found) return found;
  const followParent = (): boolean => pipes.followParent?.() === 0;
  return { ...running, isolation: isolationWith(found), sandboxed: true, pin, followParent };
};
