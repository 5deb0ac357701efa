import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Machine } from '../../../src-shared/contract/machines.ts';
import type { Job } from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';
import type { RedisAddress } from './address.ts';
import { connect, readRoster, unreachable } from './connection.ts';
import type { Order, Reply } from './wire.ts';
import * as wire from './wire.ts';

/** A long comparison makes tests without end. A worker that still needs an old one asks for it. */
const maxUploadedBytes = 256 * 1024 * 1024;

export interface LinkListener {
  /** Every second while Redis answers. */
  roster(machines: Machine[]): Promise<void>;
  reply(reply: Reply, replay: Uint8Array | null): void;
  /** Redis cannot be reached. The link keeps trying, and the next roster means that it is back. */
  lost(message: string): void;
}

/** A host's connection to Redis. It carries things, and leaves it to its listener to notice what went astray. */
export class Link {
  private readonly id = randomUUID();
  private readonly client: Redis;
  private readonly inbox: Redis;
  private readonly queues = new Map<string, Queue<Order>>();
  /** The sizes of what it has put into Redis, oldest first. */
  private readonly uploaded = new Map<string, number>();
  private uploadedBytes = 0;
  private readonly listener: LinkListener;
  private readonly fail: (error: unknown) => void;
  private readonly timer = setInterval(() => void this.beat(), wire.beatMs);
  private beatsMissed = 0;
  private beating = false;
  private closed = false;

  constructor(address: RedisAddress, listener: LinkListener) {
    this.listener = listener;
    this.fail = (error) => void (this.closed || listener.lost(unreachable(address, error)));
    // Each worker's queue listens to it.
    this.client = connect(address).setMaxListeners(Infinity);
    this.client.on('error', this.fail).on('close', () => this.fail(new Error('the connection was closed')));
    this.client.on('ready', () => {
      // It may have restarted empty.
      this.uploaded.clear();
      this.uploadedBytes = 0;
      void this.beat();
    });
    this.inbox = connect(address);
    void this.listen();
  }

  /** Throws if there is no such content. */
  upload(hash: string, blobs: BlobSource): void {
    const data = blobs.get(hash);
    this.uploadedBytes += data.length - (this.uploaded.get(hash) ?? 0);
    this.uploaded.set(hash, data.length);
    for (const [old, bytes] of this.uploaded) {
      if (this.uploadedBytes <= maxUploadedBytes || old === hash) break;
      this.uploaded.delete(old);
      this.uploadedBytes -= bytes;
      this.client.unlink(wire.keys.blob(old)).catch(this.fail);
    }
    this.client
      .set(wire.keys.blob(hash), Buffer.from(data.buffer, data.byteOffset, data.length), 'EX', wire.leftoverSeconds)
      .catch(this.fail);
  }

  /** Sends ahead what every job needs. A worker asks for the rest, such as a package's files. */
  send(worker: string, id: string, job: Job, blobs: BlobSource): void {
    for (const { hash } of [...job.players, job.test]) if (!this.uploaded.has(hash)) this.upload(hash, blobs);
    this.queueOf(worker)
      .add('job', wire.orderOf(this.id, job), { jobId: id, removeOnComplete: true, removeOnFail: true })
      .catch(this.fail);
  }

  cancel(worker: string, id: string): void {
    this.client.publish(wire.keys.cancellations(worker), id).catch(() => {});
  }

  /** Whether the job is still waiting or running. */
  async holds(worker: string, id: string): Promise<boolean> {
    return (await this.client.exists(this.queueOf(worker).toKey(id))) === 1;
  }

  /** Takes the secret tests out of Redis. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    this.inbox.disconnect();
    if (this.client.status === 'ready') {
      const removal = this.client.unlink([
        wire.keys.host(this.id),
        wire.keys.replies(this.id),
        ...[...this.uploaded.keys()].map(wire.keys.blob),
      ]);
      await Promise.race([removal.catch(() => {}), sleep(wire.silenceMs, null, { ref: false })]);
    }
    this.client.disconnect();
  }

  private queueOf(worker: string): Queue<Order> {
    const queue =
      this.queues.get(worker) ??
      new Queue<Order>(worker, {
        connection: this.client,
        prefix: wire.prefix,
        streams: { events: { maxLen: 100 } },
      }).on('error', () => {});
    this.queues.set(worker, queue);
    return queue;
  }

  private async beat(): Promise<void> {
    if (++this.beatsMissed > wire.silenceMs / wire.beatMs) this.fail(new Error('ETIMEDOUT'));
    if (this.beating || this.client.status !== 'ready') return;
    this.beating = true;
    try {
      const [machines] = await Promise.all([
        readRoster(this.client),
        this.client.set(wire.keys.host(this.id), '', 'PX', wire.silenceMs),
      ]);
      this.beatsMissed = 0;
      for (const [worker, queue] of this.queues) {
        if (!machines.some(({ id }) => id === worker) && this.queues.delete(worker)) queue.close().catch(() => {});
      }
      if (!this.closed) await this.listener.roster(machines);
    } catch (error) {
      this.fail(error);
    }
    this.beating = false;
  }

  private async listen(): Promise<void> {
    const key = wire.keys.replies(this.id);
    while (!this.closed) {
      try {
        const [first, rest] = await Promise.all([this.inbox.blpopBuffer(key, 5), this.inbox.lpopBuffer(key, 256)]);
        for (const { reply, replay } of [...(first ? [first[1]] : []), ...(rest ?? [])].map(wire.unpackReply)) {
          if (reply) this.listener.reply(reply, replay);
        }
      } catch (error) {
        this.fail(error);
        await sleep(wire.beatMs, null, { ref: false });
      }
    }
  }
}
