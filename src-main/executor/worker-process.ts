import type { ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { messageOf } from '../../src-shared/errors.ts';
import { type Job, type Judged, startPrecompiling } from '../judge/index.ts';
import type { BlobSource } from '../platform/index.ts';
import { blobFd, blobHeaderBytes, type FromWorker, hashLength, type ToWorker } from './protocol.ts';
import { newWorker } from './spawn-worker.ts';

/** A source of content that may have to fetch it first. */
export interface SlowBlobSource {
  get(hash: string): Uint8Array | Promise<Uint8Array>;
  parts?: BlobSource['parts'];
}

/** How long a worker has to stop a run by itself. One that is in a game, or compiling, does not hear the request. */
const stopMs = 150;

interface Assignment {
  blobs: SlowBlobSource;
  reserve(memoryMb: number): Promise<void>;
  settle(outcome: Judged | Error): void;
}

/** The pool's end of one worker. */
export class WorkerProcess {
  /** Settles when the process is gone. */
  readonly ended: Promise<void>;
  alive = true;
  private readonly child: ChildProcess;
  private assignment: Assignment | null = null;
  private lastWords = '';

  constructor() {
    this.child = newWorker();
    this.ended = new Promise((resolve) => {
      const end = (cause: string): void => {
        this.alive = false;
        this.assignment?.settle(new Error(`${cause} ${this.lastWords}`.trim()));
        for (const pipe of this.pipes()) pipe.destroy();
        resolve();
      };
      // Its last words may still be on their way.
      this.child.on('exit', (code, signal) => setImmediate(end, signal ?? `status ${code}`));
      this.child.on('error', (error) => this.child.pid === undefined && end(error.message));
    });
    this.child.on('message', (message: FromWorker) => this.receive(message));
    this.child.stderr?.on('data', (text) => (this.lastWords = `${this.lastWords}${text}`.slice(-500)));
    for (const pipe of this.pipes()) pipe.on('error', () => {}).unref();
    this.serveBlobs();
    this.keepAppAlive(false);
  }

  /** Resolves to an error if the worker dies first. */
  run(job: Job, blobs: SlowBlobSource, reserve: Assignment['reserve']): Promise<Judged | Error> {
    return new Promise((resolve) => {
      const settle = (outcome: Judged | Error): void => {
        this.assignment = null;
        this.keepAppAlive(false);
        resolve(outcome);
      };
      this.assignment = { blobs, reserve, settle };
      this.keepAppAlive(true);
      this.send({ type: 'job', job });
    });
  }

  /** Ends its run, whose outcome then means nothing, and spares the worker if it can. */
  stop(): void {
    const { assignment } = this;
    this.send({ type: 'stop' });
    setTimeout(() => assignment && this.assignment === assignment && void this.kill(), stopMs).unref();
  }

  /** Its programs die with it. */
  kill(): Promise<void> {
    this.alive = false;
    this.assignment?.settle(new Error('stopped'));
    this.keepAppAlive(true);
    this.child.kill('SIGKILL');
    return this.ended;
  }

  private pipes(): Socket[] {
    return (this.child.stdio ?? []).filter(Boolean) as Socket[];
  }

  private keepAppAlive(wanted: boolean): void {
    this.child[wanted ? 'ref' : 'unref']();
    this.child.channel?.unref();
  }

  private send(message: ToWorker): void {
    // A failure to send means that it is dying, which `exit` reports.
    if (this.child.connected) this.child.send(message, () => {});
  }

  private receive(message: FromWorker): void {
    if (message.type === 'judged') this.assignment?.settle(message.judged);
    else if (message.type === 'precompile') startPrecompiling(message.order);
    else void this.assignment?.reserve(message.memoryMb).then(() => this.send({ type: 'room' }));
  }

  private serveBlobs(): void {
    const pipe = this.child.stdio?.[blobFd] as Socket | undefined;
    const reply = (data: Uint8Array, sign: number): Promise<unknown> =>
      new Promise((written) => {
        const header = Buffer.alloc(blobHeaderBytes);
        header.writeIntLE(sign * data.length, 0, blobHeaderBytes);
        pipe?.cork();
        pipe?.write(header);
        pipe?.write(data, written);
        pipe?.uncork();
      });
    let asked = '';
    pipe?.on('data', async (chunk: Buffer) => {
      asked += chunk.toString();
      if (asked.length < hashLength || !this.assignment) return;
      const hash = asked;
      asked = '';
      try {
        const { blobs } = this.assignment;
        for (const part of blobs.parts?.(hash) ?? [await blobs.get(hash)]) {
          if (part.length > 0 && (await reply(part, 1))) return;
        }
        await reply(new Uint8Array(), 1);
      } catch (error) {
        await reply(Buffer.from(messageOf(error) || 'no such content'), -1);
      }
    });
  }
}
