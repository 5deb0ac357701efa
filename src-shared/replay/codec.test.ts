import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Random } from '../games/random.ts';
import { sitDown } from '../games/testing/play.ts';
import { trianglesGame } from '../games/triangles/index.ts';
import { decodeReplay, encodeReplay, maxReplayBytes } from './codec.ts';
import { Recorder } from './recorder.ts';
import { Entry, entryBytes, type EntryKind } from './replay.ts';

function randomQuestions(count: number) {
  const random = new Random('questions');
  const game = sitDown(trianglesGame, trianglesGame.generate(random, { density: 0.5 }));
  while (game.heard[0].length < count) {
    const vertices = new Set([1, 2, 3].map(() => 1 + random.below(100)));
    if (vertices.size === 3) game.say(`? ${[...vertices].join(' ')}`);
  }
  return game.replay();
}

const replay = randomQuestions(20);
const file = encodeReplay(replay);

test('every byte of every line comes back', () => {
  const line = fc.oneof(
    fc.uint8Array(),
    fc.stringMatching(/^[0-9 ?!\r-]{0,14}$/).map((text) => Buffer.from(text)),
    fc.stringMatching(/^[0-9]{8,25}$/).map((text) => Buffer.from(text)),
  );
  const entry = fc.tuple(fc.nat(Entry.note), fc.nat(49), line, fc.nat(2 ** 32 - 1));
  fc.assert(
    fc.property(fc.array(entry, { maxLength: 900, size: 'max' }), (entries) => {
      const recorder = new Recorder();
      for (const [kind, agent, bytes, ticks] of entries)
        recorder.add(kind as EntryKind, agent, bytes, 0, bytes.length, ticks);
      const original = { header: { ...replay.header, agents: 50 }, dialogue: recorder.dialogue() };
      expect(decodeReplay(encodeReplay(original))).toEqual(original);
    }),
    { numRuns: 40 },
  );
});

test('a file of format 1 opens', () => {
  const { header, dialogue } = decodeReplay(readFileSync(new URL('fixtures/v1.replay', import.meta.url)));
  expect(header).toMatchObject({ problem: { game: 'string' }, test: { text: 'asd\n' }, result: { cost: 3 } });
  const lines = Array.from(dialogue.kinds, (_, index) => new TextDecoder().decode(entryBytes(dialogue, index)));
  expect(lines).toEqual(['3', '? abc', '18', '? bre', '3', '? aqd', '2', '! asd']);
});

test('a change to any byte is noticed', () => {
  file.forEach((byte, at) => expect(() => decodeReplay(file.with(at, byte ^ 1))).toThrow(/^This file is/));
});

test.each([
  [new Uint8Array(0), 'is empty'],
  [Buffer.from('? 1 2 3\n'), 'is not a Tiltyard replay'],
  [file.subarray(0, 10), 'is cut off'],
  [file.subarray(0, -1), 'is cut off'],
  [file.with(8, 2), 'is from a newer Tiltyard'],
  [file.with(100, file[100] ^ 255), 'is damaged'],
])('a bad file gets its own message: %#', (bytes, message) => {
  expect(() => decodeReplay(bytes, 'a.replay')).toThrow(`a.replay ${message}`);
});

test('an oversized file is refused', () => {
  const huge = new Uint8Array(maxReplayBytes + 1);
  huge.set(file);
  expect(() => decodeReplay(huge)).toThrow('is too large');
});

test('a dialogue past the limit ends with a note', () => {
  const recorder = new Recorder();
  const line = new Uint8Array(1 << 24);
  for (let written = 0; written < 20; written++) recorder.add(Entry.program, 0, line, 0, line.length, 0);
  expect([...recorder.dialogue().kinds]).toEqual([...Array(8).fill(Entry.program), Entry.note]);
});
