import { resolve } from 'node:path';
import { renderANSI } from 'uqr';
import type { Topic } from '../../../src-shared/contract/contest-types.ts';
import { loopback } from '../../../src-shared/contract/site-host.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { changesOf, type Contest } from '../../contest/index.ts';
import type { ExecutorOptions } from '../../executor/index.ts';
import { lastOf } from '../../platform/index.ts';
import { HostedContest, recall, siteSettings } from '../../site/index.ts';
import { redisOption, repeated, wholeNumber } from '../options.ts';
import { report, warn } from '../output.ts';
import { interruption, withExecutor } from '../running.ts';
import { judgeErrorsText, strandedText, voidGamesText } from './judging.ts';
import { subcommand } from './options.ts';

interface ServeFlags extends ExecutorOptions {
  host: string;
  port?: number;
  cert?: string;
  key?: string;
  name?: string[];
  unisolated?: boolean;
  json?: boolean;
}

function advise(contest: Contest, flags: ServeFlags, address: string): void {
  if (flags.host === loopback)
    warn("Only this machine can reach it. Open it to the room's network with --host 0.0.0.0.");
  else if (process.stderr.isTTY) process.stderr.write(`${renderANSI(address)}\n`);
  if (!siteSettings(contest.database).registration) {
    warn('Teams sign in with the codes from "tiltyard contest codes". "tiltyard contest site" can let them register.');
  }
}

/** Returns a function that says what has begun or ceased to hold up judging since it was last called. */
function troubleTeller({ contest, scheduler }: HostedContest): (changed: Topic[]) => void {
  let [stoppedBy, causes]: (string | null)[] = [null, ''];
  let ofGames = [false, false];
  return (changed) => {
    if (scheduler.error !== stoppedBy) {
      stoppedBy = scheduler.error;
      warn(stoppedBy ? `Judging has stopped, and will go on by itself. ${stoppedBy}` : 'Judging goes on.');
    }
    const isNews = changed.length === 0 || changed.includes('submissions') || changed.includes('matches');
    if (stoppedBy || !isNews) return;
    const queue = scheduler.state();
    ofGames = [voidGamesText(queue), strandedText(contest, queue)].map((text, at) => {
      if (text && !ofGames[at]) warn(text);
      return text !== '';
    });
    const { judgeErrors } = queue;
    const now = judgeErrors.causes.map(({ message }) => message).join();
    if (now !== causes) warn(judgeErrorsText(judgeErrors) || 'Nothing waits on a judge error any more.');
    causes = now;
  };
}

async function serve(hosted: HostedContest, flags: ServeFlags): Promise<void> {
  const { contest, scheduler, hosting } = hosted;
  const { host, port = recall(contest).door.port, cert, key, name: names = [], unisolated } = flags;
  const tls = cert && key ? { cert: resolve(cert), key: resolve(key) } : null;
  const stop = interruption();
  await hosting.open({ host, port, tls, names }, { unisolated, passing: true });
  if (flags.jobs !== undefined) scheduler.spareSlots = 0;
  const { addresses } = hosting;
  report(flags, { address: addresses[0], addresses }, () => addresses.join('\n'));
  advise(contest, flags, addresses[0]);
  await lastOf(changesOf(contest, stop), troubleTeller(hosted));
}

export const serveCommands = [
  subcommand('serve', "open the contestants' site, and judge submissions as they arrive")
    .option('--host <address>', 'the address to listen on; 0.0.0.0 is every network', loopback)
    .option('--port <port>', 'default: the same as last time; 0 is any free one', wholeNumber(0, 65_535))
    .option('--cert <file>', 'serve HTTPS with this certificate, in PEM')
    .option('--key <file>', "the certificate's key")
    .option('--name <name>', 'a name that browsers may call this machine by; may be repeated', repeated)
    .option('--unisolated', 'open even though this machine cannot isolate programs')
    .option('--jobs <n>', 'runs at once (default: one for each core but one)', wholeNumber(1, 1024))
    .option(...redisOption)
    .action((file: string, flags: ServeFlags) => {
      if (!flags.cert !== !flags.key) throw new UserError('HTTPS needs both --cert and --key.');
      const { jobs, redis } = flags;
      return withExecutor({ jobs, redis }, async (executor) => {
        const hosted = new HostedContest(file, executor);
        await serve(hosted, flags).finally(() => hosted.close());
      });
    }),
];
