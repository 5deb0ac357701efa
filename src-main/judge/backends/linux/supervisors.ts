import { existsSync } from 'node:fs';
import { messageOf } from '../../../../src-shared/errors.ts';
import { builtPath } from '../../../platform/index.ts';
import { type Features, Operation } from './protocol.ts';
import { Supervisor } from './supervisor.ts';

const maxIdle = 2;
const idle: Supervisor[] = [];

// An archive cannot be executed from, so a packaged app keeps these files beside it.
export const nativePath = (name: string): string => builtPath('native', name).replace(/\.asar(?=\/)/, '.asar.unpacked');

/** addon/pipes.c, once the kernel's features are known. Both return the count of bytes, or minus the error's number. */
export const pipes = {} as {
  buffer: Buffer;
  read(fd: number, size: number): number;
  write(fd: number, size: number): number;
  followParent?(): number;
};

/** Lends a supervisor, which serves one run at a time. They are kept between runs, since Node is slow to start one. */
export async function withSupervisor<Result>(
  use: (supervisor: Supervisor) => Result | Promise<Result>,
): Promise<Result> {
  while (idle.at(-1)?.alive === false) idle.pop()?.close();
  const supervisor = idle.pop() ?? (await Supervisor.start(nativePath('supervisor')));
  supervisor.setBusy(true);
  try {
    const result = await use(supervisor);
    if (idle.length < maxIdle) idle.push(supervisor);
    else supervisor.close();
    supervisor.setBusy(false);
    return result;
  } catch (error) {
    throw await supervisor.failure(error);
  }
}

export function pin(): Promise<void> {
  return withSupervisor((supervisor) => {
    // Those started from now on inherit the core.
    for (const other of idle.splice(0)) other.close();
    supervisor.ask(Operation.pin);
  });
}

/** What the supervisor can use on this machine, or why there is none. */
export async function kernelFeatures(): Promise<Features | { missing: string }> {
  if (!existsSync(nativePath('supervisor'))) {
    return { missing: 'The supervisor is not built: install a C compiler, then run "npm run build".' };
  }
  try {
    process.dlopen({ exports: pipes }, nativePath('pipes.node'));
    // One that is killed as it starts must not leave this process without a sandbox.
    const greet = (): Promise<Features> => withSupervisor(({ greeting }) => greeting);
    return await greet().catch(greet).catch(greet);
  } catch (error) {
    return { missing: `The supervisor does not start here (${messageOf(error)}).` };
  }
}
