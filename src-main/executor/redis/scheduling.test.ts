import { expect, test } from 'vitest';
import { type Line, nextPairing, type Peer, strandedJobs, type RemoteJob } from './scheduling.ts';

function lineOf(language: string, ...orders: number[]) {
  const line = { needs: { programs: [{ language }], problem: { kind: 'game', id: 'maze', rulesVersion: 1 } } } as Line;
  return Object.assign(line, { jobs: new Set(orders.map((order) => ({ order, line }) as RemoteJob)) });
}

const peerOf = (languages: string[], ...orders: number[]) =>
  ({
    machine: { slots: 1, rules: { maze: 1 }, languages: languages.map((id) => ({ id })) },
    jobs: lineOf(languages[0], ...orders).jobs,
  }) as unknown as Peer;

test('the oldest job that can go goes, to the least loaded worker that can take it', () => {
  const lines = [lineOf('c', 7, 8), lineOf('go', 5), lineOf('java', 6), lineOf('rust')];
  const [busy, idle, full] = [peerOf(['c', 'java'], 1), peerOf(['c', 'java']), peerOf(['go'], 2, 3)];
  const next = nextPairing(lines, [busy, idle, full]);
  expect(next?.remote.order).toBe(6);
  expect(next?.worker).toBe(idle);
  expect(nextPairing(lines, [full])).toBeUndefined();
});

test('a job that is held ready moves only to an idle worker that can take it', () => {
  const full = peerOf(['c'], 1, 2);
  expect(strandedJobs([full, peerOf(['c']), peerOf(['c'])]).map(({ order }) => order)).toEqual([2]);
  expect(strandedJobs([full, peerOf(['go']), peerOf(['c'], 3)])).toEqual([]);
});
