// A worker process: it judges one job at a time, blocking as it likes, on a core that it shares with its programs.
import { LRUCache } from 'lru-cache';
import { readSync, writeSync } from 'node:fs';
import { chooseBackend, handPrecompilingTo } from '../judge/index.ts';
import { keepBytecode } from '../platform/index.ts';
import { judgeJob } from '../problems/index.ts';
import { blobFd, blobHeaderBytes, type FromWorker, type ToWorker } from './protocol.ts';

const die = (): void => void process.kill(process.pid, 'SIGKILL');
const send = (message: FromWorker): void => void process.send?.(message);

/** This thread may be blocked on a program for minutes, so another has to notice that the pool is gone. */
function followPool(): void {
  const watch = `try { require('node:fs').readSync(0, Buffer.alloc(1)); } finally { process.kill(process.pid, 'SIGKILL'); }`;
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  new Worker(watch, { eval: true, env: {}, execArgv: [] }).unref();
}

function readExactly(length: number): Buffer {
  const data = Buffer.allocUnsafe(length);
  for (let filled = 0; filled < length;) {
    const count = readSync(blobFd, data, filled, length - filled, null);
    if (count === 0) die();
    filled += count;
  }
  return data;
}

const readLength = (): number => readExactly(blobHeaderBytes).readIntLE(0, blobHeaderBytes);

function* parts(hash: string): Generator<Buffer> {
  if (!/^[0-9a-f]{64}$/.test(hash)) throw new Error(`${hash} is not a hash`);
  writeSync(blobFd, hash);
  let length = readLength();
  let failure = '';
  try {
    for (; length > 0; length = readLength()) yield readExactly(length);
  } finally {
    // A reader that gave up, as on a full disk, must not leave the rest for the next one.
    if (length > 0) while ((length = readLength()) > 0) readExactly(length);
    if (length < 0) failure = readExactly(-length).toString();
  }
  if (length < 0) throw new Error(failure);
}

/** Every run of a program asks for it again. */
const recent = new LRUCache<string, Buffer>({ maxSize: 16 * 1024 ** 2, sizeCalculation: (data) => data.length + 8192 });

let onRoom = (): void => {};
let stop = new AbortController();

const bench: Parameters<typeof judgeJob>[1] = {
  blobs: {
    parts,
    get(hash) {
      const known = recent.get(hash);
      if (known) return known;
      const all = [...parts(hash)];
      const data = all.length === 1 ? all[0] : Buffer.concat(all);
      recent.set(hash, data);
      return data;
    },
  },
  reserve(memoryMb) {
    send({ type: 'reserve', memoryMb });
    return new Promise((resolve) => (onRoom = resolve));
  },
};

// An orderly exit would wait for the watching thread for ever.
process.on('uncaughtException', (error) => {
  writeSync(2, `${error.stack}\n`);
  die();
});
handPrecompilingTo((order) => send({ type: 'precompile', order }));
const pinned = chooseBackend().then((backend) => {
  // A thread is slow to start.
  if (!backend.followParent?.()) followPool();
  return backend.pin();
});
process.on('message', async (message: ToWorker) => {
  if (message.type === 'room') return onRoom();
  if (message.type === 'stop') return stop.abort();
  const { signal } = (stop = new AbortController());
  await pinned;
  const judged = await judgeJob(message.job, { ...bench, signal });
  // The claim on this core was its supervisor's, which goes with a run that is stopped.
  if (signal.aborted) await (await chooseBackend()).pin();
  // Once it has answered, it may be killed.
  keepBytecode();
  send({ type: 'judged', judged });
});
