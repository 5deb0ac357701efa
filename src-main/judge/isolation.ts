import { portableRunner } from './backends/portable/runner.ts';
import type { Runner } from './runner.ts';
import { sandboxRunner } from './backends/linux/runner.ts';
import type { Features } from './backends/linux/protocol.ts';
import { findSandbox } from './backends/linux/supervisors.ts';

export interface Guard {
  id: string;
  /** What it ensures. */
  title: string;
  inForce: boolean;
  /** Why it is not in force, and what would mend that. Empty if it is. */
  reason: string;
}

export interface Isolation {
  runner: 'sandbox' | 'portable';
  /** Whether every guard is in force. */
  isolated: boolean;
  guards: Guard[];
  /** What to tell the user. Empty when isolated. */
  notice: string;
}

type Need = 'landlock' | 'seccomp';

const guards: { id: string; title: string; without: string; needs: Need[] }[] = [
  { id: 'read', title: 'Cannot read tests or your files', without: 'read your files', needs: ['landlock'] },
  {
    id: 'write',
    title: 'Cannot change files outside its scratch folder',
    without: 'change your files',
    needs: ['landlock', 'seccomp'],
  },
  { id: 'network', title: 'Cannot open a socket', without: 'use the network', needs: ['seccomp'] },
  { id: 'processes', title: 'Cannot start a process', without: 'start processes', needs: ['seccomp'] },
  {
    id: 'others',
    title: 'Cannot signal, trace or inspect another process',
    without: 'reach other processes',
    needs: ['landlock', 'seccomp'],
  },
  { id: 'limits', title: 'Cannot change its core or its limits', without: 'change its core', needs: ['seccomp'] },
  {
    id: 'agents',
    title: 'Agents reach each other only by messages',
    without: 'reach other agents',
    needs: ['landlock', 'seccomp'],
  },
  { id: 'privileges', title: 'Has no privileges', without: 'use your privileges', needs: [] },
];

const lacks: Record<Need, string> = {
  landlock: 'This kernel has no Landlock, which needs Linux 5.13 or later with "landlock" in its lsm= boot option.',
  seccomp: 'This kernel has no usable seccomp filters, which need Linux 4.17 or later on x86-64 or ARM64.',
};

function unisolated(reason: string): Isolation {
  return {
    runner: 'portable',
    isolated: false,
    guards: guards.map(({ id, title }) => ({ id, title, inForce: false, reason })),
    notice: `Programs are not isolated: they can do all that you can, and their time and memory are only sampled. ${reason}`,
  };
}

function sandboxed(features: Features): Isolation {
  const reasonFor = (needs: Need[]): string => needs.flatMap((need) => (features[need] ? [] : lacks[need])).join(' ');
  const open = guards.filter(({ needs }) => reasonFor(needs)).map(({ without }) => without);
  const abilities = new Intl.ListFormat('en').format(open);
  return {
    runner: 'sandbox',
    isolated: open.length === 0,
    guards: guards.map(({ id, title, needs }) => ({ id, title, inForce: !reasonFor(needs), reason: reasonFor(needs) })),
    notice: abilities && `Isolation is incomplete: a program can ${abilities}. ${reasonFor(['landlock', 'seccomp'])}`,
  };
}

let known: Promise<Isolation> | undefined;

/** Which guards are in force on this machine, and exactly which are not. */
export async function isolation(portable = false): Promise<Isolation> {
  if (portable) return unisolated('The portable runner was asked for.');
  return (known ??= findSandbox().then((sandbox) =>
    'missing' in sandbox ? unisolated(sandbox.missing) : sandboxed(sandbox.features),
  ));
}

export async function chooseRunner(portable: boolean): Promise<{ runner: Runner; isolated: boolean }> {
  const { runner, isolated } = await isolation(portable);
  return { runner: runner === 'sandbox' ? sandboxRunner : portableRunner, isolated };
}
