import type { Ending } from './ending.ts';
import { chooseRunner } from './isolation.ts';
import type { Command } from './runner.ts';

export interface CommandOptions extends Command {
  portable: boolean;
}

export interface CommandResult extends Ending {
  stdout: Buffer;
  isolated: boolean;
}

/** Runs one confined command without blocking. It rejects only when the signal aborts, or for the judge's own fault. */
export async function runCommand(options: CommandOptions): Promise<CommandResult> {
  const { runner, isolated } = await chooseRunner(options.portable);
  return { ...(await runner.command(options)), isolated };
}
