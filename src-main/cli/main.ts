import { ORPCError } from '@orpc/server';
import { Command, CommanderError } from 'commander';
import { Socket } from 'node:net';
import manifest from '../../package.json' with { type: 'json' };
import { UserError } from '../../src-shared/errors.ts';
import { commands } from './commands/index.ts';
import { Exit, warn } from './output.ts';

/** The launcher holds a pipe open for as long as it lives, so killing it, even with SIGKILL, ends this process too. */
function followLauncher(): void {
  const fd = Number(process.env.TILTYARD_LAUNCHER_FD);
  delete process.env.TILTYARD_LAUNCHER_FD;
  if (!fd) return;
  const die = (): void => void process.kill(process.pid, 'SIGKILL');
  new Socket({ fd }).on('close', die).on('error', die).resume().unref();
}

function statusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? Exit.done : Exit.unusable;
  if (error instanceof UserError || (error instanceof ORPCError && error.code === 'BAD_REQUEST')) {
    warn(error.message);
    return Exit.unusable;
  }
  warn(`Tiltyard itself failed: ${error instanceof Error ? error.stack : String(error)}`);
  return Exit.judgeFault;
}

followLauncher();
// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : Exit.unusable));
process.on('uncaughtException', (error) => process.exit(statusOf(error)));

const program = new Command('tiltyard').description(manifest.description).version(manifest.version).exitOverride();
for (const register of commands) register(program);
// Left to itself, commander takes Electron's Node for a packaged app, whose arguments begin one earlier.
await program
  .parseAsync(process.argv, { from: 'node' })
  .catch((error: unknown) => (process.exitCode = statusOf(error)));
