import type { Machine } from '../../../src-shared/contract/machines.ts';
import type { Job, Judged } from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';
import { canTake, type Needs } from './machine.ts';
import { depth } from './wire.ts';

export interface RemoteJob {
  order: number;
  job: Job;
  blobs: BlobSource;
  line: Line;
  /** Each sending has an id of its own, and only the latest counts. */
  sent: { id: string; worker: Peer; beatsMissing: number } | null;
  settle(judged: Judged | null): void;
}

/** The jobs that wait with the same needs. */
export interface Line {
  needs: Needs;
  jobs: Set<RemoteJob>;
  beatsUnserved: number;
}

export interface Peer {
  machine: Machine;
  jobs: Set<RemoteJob>;
}

const loadOf = ({ jobs, machine }: Peer): number => jobs.size / machine.slots;

/** The oldest waiting job that some worker has room for, with the least loaded such worker. */
export function nextPairing(
  lines: readonly Line[],
  peers: readonly Peer[],
): { remote: RemoteJob; worker: Peer } | undefined {
  const free = peers.filter((peer) => loadOf(peer) < depth).sort((a, b) => loadOf(a) - loadOf(b));
  return lines
    .flatMap(({ needs, jobs: [remote] }) => {
      const worker = remote && free.find(({ machine }) => canTake(machine, needs));
      return worker ? [{ remote, worker }] : [];
    })
    .sort((a, b) => a.remote.order - b.remote.order)[0];
}

/** Jobs that are held ready behind long runs, one for each worker that has an idle core and could do it. */
export function strandedJobs(peers: readonly Peer[]): RemoteJob[] {
  const heldReady = peers.flatMap(({ jobs, machine }) => [...jobs].slice(machine.slots));
  return peers
    .filter((peer) => loadOf(peer) < 1)
    .flatMap(({ machine }) => {
      const index = heldReady.findIndex((remote) => canTake(machine, remote.line.needs));
      return index < 0 ? [] : heldReady.splice(index, 1);
    });
}
