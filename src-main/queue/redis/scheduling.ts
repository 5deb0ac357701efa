import type { Machine } from '../../../src-shared/contract/machines.ts';
import type { Job, Judged } from '../../judge/job.ts';
import type { BlobSource } from '../../platform/blobs.ts';
import { canTake, type Needs } from './machine.ts';
import { depth } from './wire.ts';

export interface Task {
  order: number;
  job: Job;
  blobs: BlobSource;
  line: Line;
  /** Each sending has an id of its own, and only the latest counts. */
  sent: { id: string; worker: Peer; beatsMissing: number } | null;
  settle(judged: Judged | null): void;
}

/** The tasks that wait with the same needs. */
export interface Line {
  needs: Needs;
  tasks: Set<Task>;
  beatsUnserved: number;
}

export interface Peer {
  machine: Machine;
  tasks: Set<Task>;
}

const loadOf = ({ tasks, machine }: Peer): number => tasks.size / machine.slots;

/** The oldest waiting task that some worker has room for, with the least loaded such worker. */
export function nextPairing(lines: readonly Line[], peers: readonly Peer[]): { task: Task; worker: Peer } | undefined {
  const free = peers.filter((peer) => loadOf(peer) < depth).sort((a, b) => loadOf(a) - loadOf(b));
  return lines
    .flatMap(({ needs, tasks: [task] }) => {
      const worker = task && free.find(({ machine }) => canTake(machine, needs));
      return worker ? [{ task, worker }] : [];
    })
    .sort((a, b) => a.task.order - b.task.order)[0];
}

/** Tasks that are held ready behind long runs, one for each worker that has an idle core and could do it. */
export function strandedTasks(peers: readonly Peer[]): Task[] {
  const heldReady = peers.flatMap(({ tasks, machine }) => [...tasks].slice(machine.slots));
  return peers
    .filter((peer) => loadOf(peer) < 1)
    .flatMap(({ machine }) => {
      const index = heldReady.findIndex((task) => canTake(machine, task.line.needs));
      return index < 0 ? [] : heldReady.splice(index, 1);
    });
}
