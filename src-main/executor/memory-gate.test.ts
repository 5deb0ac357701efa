import { expect, test } from 'vitest';
import { MemoryGate } from './memory-gate.ts';

const settled = () => new Promise(setImmediate);

test('runs are admitted while they fit, and one alone always is', () => {
  const gate = new MemoryGate(() => 1000);
  const first = gate.tryReserve(600)!;
  expect(gate.tryReserve(600)).toBeNull();
  const second = gate.tryReserve(400)!;
  first.release();
  second.release();
  expect(gate.tryReserve(5000)).not.toBeNull();
  expect(gate.tryReserve(1)).toBeNull();
});

test('teams that wait for room are overtaken by nobody, and do not block each other', async () => {
  const gate = new MemoryGate(() => 1000);
  const [small, ...teams] = [100, 100, 100].map((mb) => gate.tryReserve(mb)!);
  const admitted: number[] = [];
  teams.forEach((team, index) => team.resize(3000).then(() => admitted.push(index)));
  await settled();
  expect(admitted).toEqual([]);
  expect(gate.tryReserve(1)).toBeNull();
  small.release();
  await settled();
  expect(admitted).toEqual([0]);
  teams[0].release();
  await settled();
  expect(admitted).toEqual([0, 1]);
});
