import { randomUUID } from 'node:crypto';
import type { FleetStatus, Machine } from '../../../src-shared/contract/machines.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import type { Job, Judged } from '../../judge/job.ts';
import type { BlobSource } from '../../platform/blobs.ts';
import { onAbort } from '../abort.ts';
import { unjudged } from '../unjudged.ts';
import { passwordWarning, type RedisAddress } from './address.ts';
import { Link } from './link.ts';
import { canTake, type Needs, warningsAbout } from './machine.ts';
import { type Line, nextPairing, type Peer, strandedTasks, type Task } from './scheduling.ts';
import type { Reply } from './wire.ts';

/** After a Redis has restarted, its workers take a moment to be back. */
const patienceBeats = 4;

export interface DispatcherOptions {
  address: RedisAddress;
  /** With no worker at all, wait for one rather than give jobs back. */
  patient: boolean;
  notify(message: string): void;
}

/** Shares jobs out among the workers of a Redis, and sends again whatever is lost on the way. */
export class Dispatcher {
  state: FleetStatus['state'] = 'connecting';
  /** Why Redis cannot be reached. */
  trouble = '';
  private readonly options: DispatcherOptions;
  private readonly link: Link;
  private readonly peers = new Map<string, Peer>();
  private readonly lines = new Map<string, Line>();
  private readonly sent = new Map<string, Task>();
  private readonly told = new Set<string>();
  private taken = 0;

  constructor(options: DispatcherOptions) {
    this.options = options;
    this.link = new Link(options.address, {
      roster: (machines) => this.review(machines),
      reply: (reply, replay) => this.receive(reply, replay),
      lost: (message) => this.lose(message),
    });
  }

  get machines(): Machine[] {
    return [...this.peers.values()].map(({ machine }) => machine);
  }

  /** Null if the job is to be judged here instead. */
  run(job: Job, needs: Needs, blobs: BlobSource, signal?: AbortSignal): Promise<Judged | null> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const key = JSON.stringify(needs);
      const line = this.lines.get(key) ?? { needs, tasks: new Set(), beatsUnserved: 0 };
      this.lines.set(key, line);
      if (this.state === 'unreachable' || this.state === 'off' || line.beatsUnserved >= patienceBeats)
        return resolve(null);
      const unwatch = onAbort(signal, () => {
        reject(signal?.reason);
        task.settle(null);
        // Not before the signal's other tasks are gone.
        queueMicrotask(() => this.dispatch());
      });
      const settle = (judged: Judged | null): void => {
        unwatch();
        this.recall(task, !judged);
        line.tasks.delete(task);
        resolve(judged);
      };
      const task: Task = { order: this.taken++, job, blobs, line, sent: null, settle };
      line.tasks.add(task);
      this.dispatch();
    });
  }

  /** Gives back every job that is not done. */
  async close(): Promise<void> {
    this.state = 'off';
    this.giveBack();
    await this.link.close();
  }

  private tell(message: string | null): void {
    if (message === null || this.told.has(message)) return;
    this.told.add(message);
    this.options.notify(message);
  }

  private dispatch(): void {
    for (let next; (next = nextPairing([...this.lines.values()], [...this.peers.values()]));) {
      const { task, worker } = next;
      const id = randomUUID();
      task.line.tasks.delete(task);
      task.sent = { id, worker, beatsMissing: 0 };
      worker.tasks.add(task);
      this.sent.set(id, task);
      this.supply(task, () => this.link.send(worker.machine.id, id, task.job, task.blobs));
    }
  }

  private supply(task: Task, upload: () => void): void {
    try {
      upload();
    } catch (error) {
      this.recall(task, true);
      task.settle(unjudged('JE', `The judge failed: ${messageOf(error)}`));
    }
  }

  private recall(task: Task, stop: boolean): void {
    if (!task.sent) return;
    const { id, worker } = task.sent;
    if (stop) this.link.cancel(worker.machine.id, id);
    worker.tasks.delete(task);
    this.sent.delete(id);
    task.sent = null;
  }

  private resend(task: Task): void {
    this.recall(task, true);
    task.line.tasks = new Set([task, ...task.line.tasks]);
  }

  private receive(reply: Reply, replay: Uint8Array | null): void {
    const task = this.sent.get(reply.id);
    if (!task) return;
    if (reply.type === 'lacking') this.supply(task, () => this.link.upload(reply.hash, task.blobs));
    else if (reply.result.verdict !== 'JE') task.settle({ result: reply.result, replay, judgedBy: reply.judgedBy });
    else {
      // It may be that worker's own trouble, such as a validator's language that it lacks.
      this.tell(`${reply.judgedBy} could not judge a run, so it is judged here: ${reply.result.message}`);
      task.settle(null);
    }
    this.dispatch();
  }

  private async review(machines: Machine[]): Promise<void> {
    if (this.state === 'unreachable') this.options.notify(`Redis at ${this.options.address.label} answers again.`);
    this.state = 'online';
    for (const [id, peer] of this.peers) {
      if (machines.some((machine) => machine.id === id)) continue;
      if (peer.tasks.size > 0) this.options.notify(`${peer.machine.name} is gone. Its runs are handed out again.`);
      for (const task of [...peer.tasks].reverse()) this.resend(task);
      this.peers.delete(id);
    }
    for (const machine of machines)
      this.peers.set(machine.id, Object.assign(this.peers.get(machine.id) ?? { tasks: new Set<Task>() }, { machine }));
    for (const warning of [passwordWarning(this.options.address), ...warningsAbout(machines)]) this.tell(warning);
    for (const line of this.lines.values()) this.attend(line);
    for (const task of strandedTasks([...this.peers.values()])) this.resend(task);
    this.dispatch();
    await Promise.all([...this.sent.values()].map((task) => this.audit(task)));
    this.dispatch();
  }

  /** Jobs that no worker can take must not hold up a contest. */
  private attend(line: Line): void {
    const waitsForAnyone = this.peers.size === 0 && this.options.patient;
    const served = waitsForAnyone || this.machines.some((machine) => canTake(machine, line.needs));
    line.beatsUnserved = served ? 0 : line.beatsUnserved + 1;
    if (line.tasks.size === 0) return;
    if (waitsForAnyone)
      this.tell(`Waiting for a worker. Start one with: tiltyard worker --redis ${this.options.address.label}`);
    if (line.beatsUnserved < patienceBeats) return;
    this.tell(`No worker can take ${line.needs.languageName} programs for this problem, so they are judged here.`);
    for (const task of line.tasks) task.settle(null);
  }

  /** A job that is in no queue and has sent no reply was lost. Once may mean that its reply is on the way. */
  private async audit(task: Task): Promise<void> {
    const { sent } = task;
    if (!sent || (await this.link.holds(sent.worker.machine.id, sent.id))) return;
    if (task.sent === sent && ++sent.beatsMissing >= 3) this.resend(task);
  }

  private lose(message: string): void {
    if (this.state === 'unreachable') return;
    this.state = 'unreachable';
    this.trouble = `${message} This machine judges by itself until Redis answers.`;
    this.options.notify(this.trouble);
    this.giveBack();
  }

  private giveBack(): void {
    const waiting = [...this.lines.values()].flatMap(({ tasks }) => [...tasks]);
    for (const task of [...this.sent.values(), ...waiting].sort((a, b) => a.order - b.order)) task.settle(null);
    this.peers.clear();
  }
}
