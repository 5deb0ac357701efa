import type { Command } from 'commander';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { loopback } from '../../../../src-shared/contract/site-host.ts';
import { UserError } from '../../../../src-shared/errors.ts';
import type { Contest } from '../../../contest/index.ts';
import type { Executor, ExecutorOptions } from '../../../executor/index.ts';
import { collect, jsonOption, redisOption, wholeNumber } from '../../options.ts';
import { warn } from '../../output.ts';
import { onContest } from './options.ts';
import { interruption, report, withContest, withExecutor } from './shared.ts';

interface Flags extends ExecutorOptions {
  host: string;
  port?: number;
  cert?: string;
  key?: string;
  name?: string[];
  unisolated?: boolean;
  json?: boolean;
}

async function advise(contest: Contest, flags: Flags, address: string): Promise<void> {
  const { siteSettings } = await import('../../../site/settings.ts');
  const { renderANSI } = await import('uqr');
  if (flags.host === loopback)
    warn("Only this machine can reach it. Open it to the room's network with --host 0.0.0.0.");
  else if (process.stderr.isTTY) process.stderr.write(`${renderANSI(address)}\n`);
  if (!siteSettings(contest.database).registration) {
    warn('Teams sign in with the codes from "tiltyard contest codes". "tiltyard contest site" can let them register.');
  }
}

async function serve(contest: Contest, executor: Executor, flags: Flags): Promise<void> {
  const { Scheduler } = await import('../../../contest/judging/scheduler.ts');
  const { recall } = await import('../../../site/address.ts');
  const { Hosting } = await import('../../../site/hosting.ts');
  const { openPortal } = await import('../../../site/server/server.ts');
  const { host, port = recall(contest).door.port, cert, key, name: names = [], unisolated } = flags;
  const tls = cert && key ? { cert: resolve(cert), key: resolve(key) } : null;
  const stopped = once(interruption(), 'abort');
  const judge = new Scheduler(contest, executor);
  const hosting = new Hosting({ contest, judge, executor, openPortal });
  let trouble: string | null = null;
  const unsubscribe = contest.subscribe((topics) => {
    if (!topics.includes('queue') || judge.error === trouble) return;
    if ((trouble = judge.error)) warn(`Judging has stopped. ${trouble} Then start this command again.`);
  });
  try {
    await hosting.open({ host, port, tls, names }, { unisolated, passing: true });
    if (flags.jobs !== undefined) judge.spareSlots = 0;
    const { addresses } = hosting;
    report(flags, { address: addresses[0], addresses }, () => addresses.join('\n'));
    await advise(contest, flags, addresses[0]);
    await stopped;
  } finally {
    unsubscribe();
    await Promise.all([hosting.stop(), judge.stop()]);
  }
}

export function serveCommand(contest: Command): void {
  onContest(contest, 'serve', "open the contestants' site, and judge submissions as they arrive")
    .option('--host <address>', 'the address to listen on; 0.0.0.0 is every network', loopback)
    .option('--port <port>', 'default: the same as last time; 0 is any free one', wholeNumber(0, 65_535))
    .option('--cert <file>', 'serve HTTPS with this certificate, in PEM')
    .option('--key <file>', "the certificate's key")
    .option('--name <name>', 'a name that browsers may call this machine by; may be repeated', collect)
    .option('--unisolated', 'open even though this machine cannot isolate programs')
    .option('--jobs <n>', 'runs at once (default: one for each core but one)', wholeNumber(1, 1024))
    .option(...redisOption)
    .option(...jsonOption)
    .action((file: string, flags: Flags) => {
      if (!flags.cert !== !flags.key) throw new UserError('HTTPS needs both --cert and --key.');
      const { jobs, redis } = flags;
      return withContest(file, (open) => withExecutor({ jobs, redis }, (executor) => serve(open, executor, flags)));
    });
}
