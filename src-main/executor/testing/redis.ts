import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { startTiltyard } from '../../platform/testing/cli.ts';

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export const password = 'sword#fish/@1';

/** A real redis-server on loopback that keeps nothing on disk. `settings` come last, and so win. */
export async function startRedis({ port = 0, settings = [] as string[] } = {}) {
  port ||= await freePort();
  const own = [
    '--bind',
    '127.0.0.1',
    '--port',
    String(port),
    '--save',
    '',
    '--dir',
    tmpdir(),
    '--requirepass',
    password,
  ];
  const child = spawn('redis-server', [...own, ...settings], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'close');
  const kill = () => void child.kill('SIGKILL');
  process.once('exit', kill);
  let log = '';
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => /ready to accept connections/i.test((log += text)) && resolve(null));
    exited.then(() => reject(new Error(`redis-server ended:\n${log}`)), reject);
  });
  return {
    port,
    url: `redis://:${password}@127.0.0.1:${port}`,
    async stop() {
      process.off('exit', kill);
      kill();
      await exited;
    },
  };
}

/** A way to a Redis of the test's own on which each connection carries only so many bytes a second, either way. */
export async function slowLink(port: number, bytesPerSecond: number) {
  let carried = 0;
  async function* slowly(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) {
      carried += chunk.length;
      yield await sleep((1000 * chunk.length) / bytesPerSecond, chunk);
    }
  }
  const server = createServer((near) => {
    const far = connect(port, '127.0.0.1');
    for (const way of [pipeline(near, slowly, far), pipeline(far, slowly, near)]) way.catch(() => {});
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `redis://:${password}@127.0.0.1:${(server.address() as AddressInfo).port}`,
    carried: () => carried,
    stop: () => void server.close(),
  };
}

/** A real `tiltyard worker` with one slot, once it takes jobs. */
export async function startWorkerCommand(
  url: string,
  name: string,
  { home = process.env.TILTYARD_HOME!, args = [] as string[] } = {},
) {
  const worker = startTiltyard(
    ['worker', '--redis', url, '--jobs', '1', '--name', name, '--allow-unisolated', ...args],
    {
      env: { TILTYARD_HOME: home },
    },
  );
  await Promise.race([
    once(worker.child.stdout, 'data'),
    worker.done.then(({ stderr }) => Promise.reject(new Error(stderr))),
  ]);
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    worker.child.kill(signal);
    return worker.done;
  };
  return { ...worker, stop };
}
