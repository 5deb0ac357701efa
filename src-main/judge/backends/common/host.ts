// A tool that starts the programs itself. Its stand-ins are scripts that reach the judge over a local socket.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { quote } from 'shlex';
import { Entry, ticksPerMs } from '../../../../src-shared/replay/replay.ts';
import { nodeCommand } from '../../../platform/index.ts';
import { succeeded } from '../../ending.ts';
import type { Transcript } from '../../transcript.ts';
import { type HostEnding, type Hosting, usualOutputBytes } from '../backend.ts';
import { runCommand } from './command.ts';
import type { Running, Start } from './running.ts';

const windows = process.platform === 'win32';
/** A process that has slept this long is taken to be waiting for more. */
const restMs = 100;
/** A tool that never rests still gets the end of a stream after this long. */
const patienceMs = 2000;

/** Windows' pipes cannot be closed one way, so each piece is a line of Base64, and an empty line the input's end. */
const standInScript = `
const socket = require('node:net').connect(process.argv[2]);
socket.on('error', () => {}).on('close', () => process.stdout.write('', () => process.exit(0)));
socket.pipe(process.stdout, { end: false });
process.stdin.on('data', (piece) => socket.write(piece.toString('base64') + '\\n')).on('end', () => socket.write('\\n'));
`;

function writeStandIn(folder: string, seat: number, address: string): string {
  const script = join(folder, 'stand-in.cjs');
  writeFileSync(script, standInScript);
  const { argv, env } = nodeCommand();
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  // cmd reads its files in an old code page, so no path is written there.
  const lines = windows
    ? [...variables.map((each) => `@set ${each}`), `@"%TILTYARD_NODE%" "%~dp0stand-in.cjs" ${address}`]
    : [
        '#!/bin/sh',
        ...variables.map((each) => `export ${each}`),
        `exec ${[...argv, script, address].map(quote).join(' ')}`,
      ];
  const path = join(folder, `${seat + 1}.${windows ? 'cmd' : 'seat'}`);
  writeFileSync(path, `${lines.join(windows ? '\r\n' : '\n')}\n`, { mode: 0o755 });
  return path;
}

interface Table {
  tool: Running;
  programs: Running[];
  /** For each seat, when something last passed, and whether that has yet to be answered. */
  latest: { time: number; owed: boolean }[];
  outputBytes: number[];
  suspects: Hosting['suspects'];
  start: Start;
  record(kind: 0 | 1, seat: number, bytes: Buffer): void;
}

/** One that hangs only later in the game keeps its moves until then. */
function nearestSuspect({ programs, outputBytes, suspects }: Table): number | undefined {
  let [found, least]: [number | undefined, number] = [undefined, Infinity];
  for (const [seat, hangsAt] of suspects ?? []) {
    const left = hangsAt - outputBytes[seat];
    if (programs[seat]?.exited === false && left < least) [found, least] = [seat, left];
  }
  return found;
}

/** The rules are those of supervisor/host.c, as far as sampling can tell who waits. */
async function serve(
  socket: Socket,
  spec: Hosting['seats'][number],
  seat: number,
  table: Table,
): Promise<HostEnding['seats'][number]> {
  const { tool, programs, latest, outputBytes, start, record } = table;
  const program = (programs[seat] = start(spec));
  const isGone = (): boolean => socket.destroyed || tool.exited;
  program.waitedFor = () => isGone() || tool.asleepMs > 0;
  const passed = (owed: boolean): void => void (latest[seat] = { time: performance.now(), owed });
  passed(true);
  // When all sleep, only one holds up the game: the last to be asked in vain, or else the last to speak.
  program.countsSleep = () => {
    const suspect = nearestSuspect(table);
    if (suspect !== undefined) return seat === suspect;
    const own = latest[seat];
    return latest.every(
      ({ time, owed }, at) => programs[at].exited || (owed === own.owed ? time <= own.time : own.owed),
    );
  };
  /** Returns whether the stand-in is still there. */
  async function untilToolRests(): Promise<boolean> {
    const until = performance.now() + patienceMs;
    tool.asleepMs = 0;
    while (!isGone() && tool.asleepMs < restMs && performance.now() < until) await sleep(5);
    return !isGone();
  }

  let inputEnded = false;
  function endInput(): void {
    inputEnded = !program.exited;
    program.stdin?.end();
  }

  let [rest, wasSpokenTo] = ['', false];
  socket.setEncoding('latin1').on('data', (text: string) => {
    const lines = (rest + text).split('\n');
    rest = lines.pop() ?? '';
    for (const piece of lines.map((line) => Buffer.from(line, 'base64'))) {
      record(Entry.judge, seat, piece);
      passed(true);
      wasSpokenTo ||= piece.length > 0;
      if (piece.length === 0) void untilToolRests().then((waits) => waits && endInput());
      else if (program.stdin?.writable) program.stdin.write(piece);
    }
  });

  async function dismiss(): Promise<void> {
    while (!program.exited && !(isGone() && program.asleepMs >= restMs)) await sleep(5);
    await program.stop();
  }
  const dismissed = dismiss();
  const flooded = (): boolean => outputBytes[seat] > (spec.maxOutputBytes ?? usualOutputBytes);
  for (let chunk; (chunk = await program.read());) {
    outputBytes[seat] += chunk.length;
    if (flooded()) await program.stop('output');
    if (flooded()) break;
    if (spec.stdout) appendFileSync(spec.stdout, chunk);
    record(Entry.program, seat, chunk);
    if (chunk.at(-1) === 0x0a) passed(false);
    if (socket.writable) socket.write(chunk);
  }
  const [ending] = await Promise.all([program.done, dismissed]);
  const [owed, endedAt] = [wasSpokenTo && latest[seat].owed, performance.now()];
  const first = await untilToolRests();
  socket.end();
  return {
    ending: flooded() ? { ...ending, exceeded: 'output' } : ending,
    first,
    inputEnded,
    owed,
    endedAt,
    outputBytes: outputBytes[seat],
  };
}

export async function host(hosting: Hosting, transcript: Transcript | null, start: Start): Promise<HostEnding> {
  const began = performance.now();
  const programs: Running[] = [];
  const latest: Table['latest'] = [];
  const { suspects } = hosting;
  const outputBytes = hosting.seats.map(() => 0);
  const record: Table['record'] = (kind, seat, bytes) => {
    transcript?.markStderr(seat, programs[seat].stderr.total);
    transcript?.addBytes(kind, bytes, 0, bytes.length, Math.floor((performance.now() - began) * ticksPerMs), seat);
  };
  const served = hosting.seats.map((): ReturnType<typeof serve> => Promise.resolve(null));
  let tool: Running;
  const doors = hosting.seats.map((spec, seat) => {
    if (spec.stdout) writeFileSync(spec.stdout, '');
    // The path of a socket has to be short.
    const address = join(windows ? '\\\\.\\pipe' : tmpdir(), `tiltyard-${randomUUID()}`);
    const server = createServer((socket) => {
      socket.on('error', () => {});
      if (programs[seat]) return void socket.destroy();
      served[seat] = serve(socket, spec, seat, { tool, programs, latest, outputBytes, suspects, start, record });
      served[seat].catch(() => socket.destroy());
    });
    return { server: server.listen(address), standIn: writeStandIn(hosting.folder, seat, address) };
  });
  try {
    await Promise.all(doors.map(({ server }) => once(server, 'listening')));
    const command = hosting.tool(doors.map(({ standIn }) => standIn));
    const env = { ...command.env, ...(windows && { TILTYARD_NODE: process.execPath }) };
    const ending = await runCommand({ ...command, env }, (...args) => {
      tool = start(...args);
      // Only a program is blamed when both sleep: without more to go by, that is each waiting for the other.
      tool.countsSleep = () => programs.every((program) => program.exited);
      return tool;
    });
    if (!succeeded(ending)) await Promise.all(programs.map((program) => program.stop()));
    return { tool: ending, seats: await Promise.all(served) };
  } finally {
    for (const { server } of doors) server.close();
  }
}
