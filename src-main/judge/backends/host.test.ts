// Needs Linux: its programs are made of Linux's system calls.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { entryBytes } from '../../../src-shared/replay/replay.ts';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { fixture, zooLimits } from '../testing/zoo.ts';
import { Transcript } from '../transcript.ts';
import { chooseBackend } from './index.ts';

/** The tool is a script whose arguments are the stand-ins. A seat is the acts of fixtures/zoo.c, or a command. */
async function run(portable: boolean, script: string, ...seats: (string | string[])[]) {
  const [backend, transcript, zoo] = [await chooseBackend(portable), new Transcript(), fixture('zoo.c')];
  const stdout = join(scratchFolder(), 'said');
  const ended = await backend.host(
    {
      tool: (standIns) => ({
        argv: ['/bin/bash', '-c', script, 'tool', ...standIns],
        limits: { cpuMs: 10_000, memoryMb: 512 },
        mayStartProcesses: true,
        stdout,
      }),
      seats: seats.map((acts) => ({
        argv: typeof acts === 'string' ? [zoo, 'triangles', ...acts.split(' ')] : acts,
        readable: [zoo],
        limits: zooLimits,
      })),
      folder: scratchFolder(),
    },
    transcript,
  );
  return { ...ended, transcript, said: readFileSync(stdout, 'utf8') };
}

describe.each(['sandbox', 'portable'])('%s', (runner) => {
  const portable = runner === 'portable';

  test('each seat is joined to its own program, and one that is never started never runs', async () => {
    const script = 'echo one | "$1"; echo two | "$2"';
    const { said, seats, transcript } = await run(portable, script, 'hear say:a', 'hear say:b exit:3', 'spin');
    expect(said).toBe('a\nb\n');
    expect(seats).toMatchObject([{ ending: { exitCode: 0 } }, { ending: { exitCode: 3 }, first: true }, null]);
    const dialogue = transcript.dialogue([]);
    const lines = Array.from(dialogue.agents, (seat, at) => `${seat} ${Buffer.from(entryBytes(dialogue, at))}`);
    expect(lines).toEqual(['0 one', '0 a', '1 two', '1 b']);
  });

  test('a program that was only started owes no answer', async () => {
    const { seats } = await run(portable, 'true | "$1"; echo go | "$2"', 'exit:0', 'hear');
    expect(seats.map((seat) => seat?.owed)).toEqual([false, true]);
  });

  test('megabytes pass both ways at once', async () => {
    const { said } = await run(portable, 'seq 400000 | "$1" | cksum; seq 400000 | cksum', ['/bin/cat']);
    const [through, direct] = said.split('\n');
    expect(through).toBe(direct);
  });

  test('a program that the tool has done with is stopped as it waits, and never sees its input end', async () => {
    const script = 'coproc { exec "$1"; }; read line <&"${COPROC[0]}"; kill -9 $COPROC_PID';
    const { seats } = await run(portable, script, 'say:a hear abort');
    expect(seats).toMatchObject([{ ending: { exitCode: null, signal: null, exceeded: null }, first: false }]);
  });
});

test('of two programs that wait, the idle one is the one that owes an answer', async () => {
  const script = `mkfifo a b c d; "$1" < a > b & "$2" < c > d & exec 3> a 4< b 5> c 6< d
    echo go >&3; read first <&4; echo go >&5; read second <&6`;
  const { seats } = await run(false, script, 'hear say:a hear', 'hear:2');
  expect(seats.map((seat) => seat?.ending.exceeded)).toEqual([null, 'idle']);
});

test('a slow start of the tool is no part of the program’s time', async () => {
  const { seats, tool } = await run(false, 'sleep 0.3; "$1"', 'say:a');
  expect(tool.wallMs - seats[0]!.ending.wallMs).toBeGreaterThan(290);
});
