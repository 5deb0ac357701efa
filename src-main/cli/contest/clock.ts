import type { Command } from 'commander';
import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { type Clock, contestTime, formatContestTime, phaseAt } from '../../../src-shared/standings/clock.ts';
import { changeClock, withContest } from '../../contest/index.ts';
import { jsonOption } from '../options.ts';
import { localTime, report } from '../output.ts';
import { actionArgument, type ClockFlags, duration, onContest, withClockFlags } from './options.ts';

type ClockWord = Exclude<ClockAction['action'], 'set'>;

export function clockText(clock: Clock | null): string {
  if (!clock) return 'none, so the contest is always open';
  const phase = phaseAt(clock, Date.now());
  const length = formatContestTime(clock.lengthMs);
  const start = clock.start === null ? "the host's word" : localTime(clock.start);
  const freeze = clock.freezeMs > 0 ? `; frozen from ${formatContestTime(clock.lengthMs - clock.freezeMs)}` : '';
  const time = formatContestTime(Math.min(clock.lengthMs, contestTime(clock, Date.now())));
  const state = phase === 'before' ? `starts at ${start}, and runs for ${length}` : `${phase}, at ${time} of ${length}`;
  return state + freeze + (clock.thawed ? ', and thawed' : '');
}

function changesFrom(
  action: ClockWord | undefined,
  byMs: number | undefined,
  { start, length, freeze }: ClockFlags,
): ClockAction[] {
  const changes: ClockAction[] = [];
  if ((start ?? length ?? freeze) !== undefined)
    changes.push({ action: 'set', start, lengthMs: length, freezeMs: freeze });
  if (action === 'extend' && byMs) return [...changes, { action, byMs }];
  if (action === 'extend' || byMs !== undefined)
    throw new UserError('Give "extend" and a duration together: extend 15m.');
  return action ? [...changes, { action }] : changes;
}

export function clockCommand(contest: Command): void {
  const command = onContest(contest, 'clock', 'show, set, start, pause or extend the clock, or lift the freeze')
    .addArgument(actionArgument(['start', 'pause', 'resume', 'extend', 'end', 'thaw', 'freeze', 'remove']))
    .argument('[duration]', 'how much to extend by: minutes, or 1h30m', duration);
  withClockFlags(command)
    .option(...jsonOption)
    .action(
      async (
        file: string,
        action: ClockWord | undefined,
        by: number | undefined,
        flags: ClockFlags & { json?: boolean },
      ) => {
        const changes = changesFrom(action, by, flags);
        await withContest(file, (open) => {
          if (changes.length > 0)
            open.database.write(() => changes.forEach((change) => changeClock(open.database, change)));
          const { clock } = open.read((ledger) => ledger.settings);
          report(flags, { phase: phaseAt(clock, Date.now()), clock }, () => `Clock: ${clockText(clock)}`);
        });
      },
    );
}
