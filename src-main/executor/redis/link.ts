import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Machine } from '../../../src-shared/contract/machines.ts';
import type { Job } from '../../judge/index.ts';
import type { BlobSource } from '../../platform/index.ts';
import type { RedisAddress } from './address.ts';
import { connect, connectForContent, readWorkers, unreachable } from './connection.ts';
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
  private readonly carrier: Redis;
  private readonly inbox: Redis;
  /** How much the inbox had read when it last had no reply in part. */
  private heardBytes = 0;
  private readonly queues = new Map<string, Queue<Order>>();
  /** The sizes of what it has put into Redis, oldest first. */
  private readonly uploaded = new Map<string, number>();
  private uploadedBytes = 0;
  /** What is on its way into Redis, or has arrived so lately that a worker may still ask for it. */
  private readonly uploading = new Map<string, Promise<unknown>>();
  /** The jobs that wait for their content to arrive. */
  private readonly unsent = new Set<string>();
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
    this.carrier = connectForContent(address, this.client);
    this.inbox = connect(address).on('ready', () => (this.heardBytes = this.inbox.stream.bytesRead));
    void this.listen();
  }

  /** Throws if there is no such content. */
  upload(hash: string, blobs: BlobSource): void {
    if (this.uploading.has(hash)) return;
    const data = blobs.get(hash);
    this.uploadedBytes += data.length - (this.uploaded.get(hash) ?? 0);
    this.uploaded.set(hash, data.length);
    for (const [old, bytes] of this.uploaded) {
      if (this.uploadedBytes <= maxUploadedBytes || old === hash) break;
      this.uploaded.delete(old);
      this.uploadedBytes -= bytes;
      this.carrier.unlink(wire.keys.blob(old)).catch(this.fail);
    }
    const arrival = this.carrier
      .set(wire.keys.blob(hash), Buffer.from(data.buffer, data.byteOffset, data.length), 'EX', wire.leftoverSeconds)
      .catch(this.fail)
      .then(() => setTimeout(() => this.uploading.delete(hash), wire.beatMs).unref());
    this.uploading.set(hash, arrival);
  }

  /** Sends ahead what every job needs. A worker asks for the rest, such as a package's files. */
  send(worker: string, id: string, job: Job, blobs: BlobSource): void {
    const hashes = [...job.players, job.test].map(({ hash }) => hash);
    for (const hash of hashes) if (!this.uploaded.has(hash)) this.upload(hash, blobs);
    const options = { jobId: id, removeOnComplete: true, removeOnFail: true };
    this.unsent.add(id);
    Promise.all(hashes.map((hash) => this.uploading.get(hash)))
      .then(async () => this.unsent.delete(id) && this.queueOf(worker).add('job', wire.orderOf(this.id, job), options))
      .catch(this.fail);
  }

  cancel(worker: string, id: string): void {
    if (!this.unsent.delete(id)) this.client.publish(wire.keys.cancellations(worker), id).catch(() => {});
  }

  /** Whether the job is still waiting or running, or its reply may be the one that is coming in. */
  async holds(worker: string, id: string): Promise<boolean> {
    if (this.unsent.has(id) || this.inbox.stream?.bytesRead > this.heardBytes) return true;
    return (await this.client.exists(this.queueOf(worker).toKey(id))) === 1;
  }

  /** Takes the secret tests out of Redis. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    this.inbox.disconnect();
    if (this.client.status === 'ready') {
      const keys = [
        wire.keys.host(this.id),
        wire.keys.replies(this.id),
        ...[...this.uploaded.keys()].map(wire.keys.blob),
      ];
      // The carrier's comes after whatever it is still sending.
      const removal = Promise.all([this.client, this.carrier].map((connection) => connection.unlink(keys)));
      await Promise.race([removal.catch(() => {}), sleep(wire.silenceMs, null, { ref: false })]);
    }
    this.client.disconnect();
    this.carrier.disconnect();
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
        readWorkers(this.client),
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
        this.heardBytes = this.inbox.stream.bytesRead;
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
