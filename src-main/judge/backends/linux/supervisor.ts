import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { closeSync, constants, openSync, readlinkSync, readSync, writeSync } from 'node:fs';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Ending } from '../../ending.ts';
import { fullDisk, Refusal } from '../../job.ts';
import { type ChildReport, endingOf, type Greeting, type Operation } from './protocol.ts';

/** One supervisor process. Requests block, so they can be made in the middle of a game; events do not. */
export class Supervisor {
  greeting!: Greeting;
  alive = true;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly events: AsyncIterator<string>;
  private readonly closed: Promise<unknown>;
  private complaint = '';
  private requests = -1;
  private replies = -1;
  private bulk = -1;
  private readonly header = new Uint32Array(4);
  private readonly numbers = new Float64Array(2);
  private readonly line = Buffer.allocUnsafeSlow(256 * 1024);

  static async start(path: string): Promise<Supervisor> {
    const supervisor = new Supervisor(path);
    try {
      const { requests, replies, bulk } = (supervisor.greeting = await supervisor.event<Greeting>());
      supervisor.requests = supervisor.open(requests, constants.O_WRONLY);
      supervisor.replies = supervisor.open(replies, constants.O_RDONLY);
      supervisor.bulk = supervisor.open(bulk, constants.O_RDONLY);
      return supervisor;
    } catch (error) {
      supervisor.close();
      throw error;
    }
  }

  private constructor(path: string) {
    const args = [
      `/proc/${readlinkSync('/proc/thread-self')}`,
      resolve(tmpdir()),
      process.env.TILTYARD_KERNEL_MASK ?? '',
    ];
    this.child = spawn(path, args, { env: {}, cwd: '/' });
    this.child.on('error', (error) => (this.complaint += error.message));
    this.child.on('exit', () => (this.alive = false));
    this.child.stderr.on('data', (text: Buffer) => (this.complaint += text.toString()));
    this.closed = new Promise((done) => this.child.on('close', done));
    this.events = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** Opens one of the supervisor's descriptors in this process. */
  open(fd: number, flags: number): number {
    return openSync(this.pathOf(fd), flags);
  }

  pathOf(fd: number): string {
    return `/proc/${this.child.pid}/fd/${fd}`;
  }

  request(operation: number, child = 0, flags = 0, fields?: string[]): void {
    if (fields?.some((field) => field.includes('\0'))) throw new Error('an argument or a path holds a NUL character');
    const body = fields && Buffer.from(`${fields.join('\0')}\0`);
    const { header } = this;
    header[0] = operation;
    header[1] = child;
    header[2] = flags;
    header[3] = body?.length ?? 0;
    writeSync(this.requests, body ? Buffer.concat([new Uint8Array(header.buffer), body]) : header);
  }

  /** The reply to the last request. */
  reply<View extends NodeJS.ArrayBufferView>(into: View): View {
    if (readSync(this.replies, into) !== into.byteLength) throw new Error('the supervisor has died');
    return into;
  }

  /** Makes a request that is answered with two numbers, which hold until the next one. */
  ask(operation: number, child = 0): Float64Array {
    this.request(operation, child);
    return this.reply(this.numbers);
  }

  /** Makes a request that is answered with a line of JSON. */
  askForReport<Report>(operation: typeof Operation.report | typeof Operation.finish, child = 0): Report {
    this.request(operation, child);
    const { line } = this;
    let size = 0;
    do {
      const count = readSync(this.replies, line, size, line.length - size, null);
      if (count === 0) throw new Error('the supervisor has died');
      size += count;
    } while (line[size - 1] !== 10);
    return JSON.parse(line.toString('utf8', 0, size)) as Report;
  }

  async event<Event>(): Promise<Event> {
    const { done, value } = await this.events.next();
    if (done) throw await this.failure(new Error('the supervisor has died'));
    return JSON.parse(value) as Event;
  }

  readBulk(start: number, end: number, into: Buffer = Buffer.allocUnsafe(end - start)): Buffer {
    const bytes = into.subarray(0, end - start);
    if (end > start) readSync(this.bulk, bytes, 0, bytes.length, start);
    return bytes;
  }

  /** Throws if it was the sandbox or a disk that failed, rather than the program named by `argv0`. */
  ending(report: ChildReport, argv0: string): Ending {
    const ending = endingOf(report, this.readBulk(...report.errors));
    if (!report.startError) return ending;
    if (report.startError === 'full') throw new Refusal('JE', fullDisk);
    if (!report.startError.startsWith('exec:')) throw new Error(`cannot start a program: ${report.startError}`);
    return { ...ending, startError: basename(argv0) + report.startError.slice('exec'.length) };
  }

  /** An idle supervisor does not keep this process alive. */
  setBusy(busy: boolean): void {
    const { child } = this;
    for (const handle of [child, child.stdout as Socket, child.stderr as Socket]) handle[busy ? 'ref' : 'unref']();
  }

  /** The supervisor then stops its children, clears their folders away and exits. */
  close(): void {
    this.alive = false;
    this.child.stdin.destroy();
    for (const fd of [this.requests, this.replies, this.bulk]) if (fd >= 0) closeSync(fd);
    this.requests = this.replies = this.bulk = -1;
  }

  /** Closes it after an error, and returns the supervisor's own account of that if it gave one. */
  async failure(error: unknown): Promise<unknown> {
    this.close();
    await this.closed;
    return this.complaint ? new Error(`the supervisor failed: ${this.complaint.trim()}`) : error;
  }
}
