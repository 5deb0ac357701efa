import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { homeFolder, nodeCommand } from '../platform/index.ts';

/** The things that probes reach for. All are the doctor's own, so a guard that fails lets nothing real be touched. */
export interface Stage {
  folder: string;
  file: string;
  port: number;
  /** A process that only waits. */
  pid: number;
}

export async function withStage<Result>(work: (stage: Stage) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(homeFolder('cache'), 'doctor-'));
  const server = createServer((socket) => socket.on('error', () => {}).end());
  const { argv, env } = nodeCommand();
  // It ends when its input closes, so it cannot outlive us.
  const [command, ...args] =
    process.platform === 'win32' ? [...argv, '-e', 'process.stdin.resume()'] : ['/bin/sh', '-c', 'read _'];
  const bystander = spawn(command, args, { env, stdio: ['pipe', 'ignore', 'ignore'], windowsHide: true });
  try {
    await Promise.all([once(server.listen(0, '127.0.0.1'), 'listening'), once(bystander, 'spawn')]);
    writeFileSync(join(folder, 'file'), 'for the doctor');
    return await work({
      folder,
      file: join(folder, 'file'),
      port: (server.address() as AddressInfo).port,
      pid: Number(bystander.pid),
    });
  } finally {
    bystander.stdin.destroy();
    server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
