import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { scratchFolder } from '../../platform/testing/scratch.ts';
import { fixture, runCommand, zooLimits } from './zoo.ts';

/** Runs fixtures/escape.c against a folder, a process and a server of its own. Returns what it managed to do. */
export async function escapes({ portable = false, mayStartProcesses = false, maxProcesses = 0 } = {}) {
  const folder = scratchFolder({ secret: 'secret', shared: 'shared' });
  const victim = spawn('sleep', ['60'], { stdio: 'ignore' });
  const server = createServer((socket) => socket.on('error', () => {}).destroy()).listen(0, '127.0.0.1');
  try {
    await once(server, 'listening');
    const argv = [fixture('escape.c'), folder, String(victim.pid), String((server.address() as AddressInfo).port)];
    const readable = [argv[0], join(folder, 'shared')];
    const result = await runCommand({ argv, readable, limits: zooLimits, portable, mayStartProcesses, maxProcesses });
    const lines = result.stdout.toString().trim().split('\n');
    if (result.exitCode !== 0) throw new Error(`the attempts ended early: ${JSON.stringify(result)}`);
    const named = (outcome: string) => lines.filter((line) => line.endsWith(outcome)).map((line) => line.split(' ')[0]);
    return { done: named('done'), refused: named('refused'), isolated: result.isolated };
  } finally {
    victim.kill('SIGKILL');
    server.close();
  }
}
