import type { Visitor } from '../../src-shared/contract/site-host.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import type { Contest } from '../contest/index.ts';
import { hashOf } from '../platform/index.ts';
import { teamOfSession } from '../store/index.ts';
import { Broadcast, type Caller } from './broadcast.ts';
import { type Outside, readOutside } from './outside.ts';
import { Reports } from './reports.ts';
import { Throttle } from './server/throttle.ts';
import { Arrivals } from './uploads.ts';

const beatMs = 250;
/** A failure that has not been met for so long is news again. */
const quietMs = 60_000;
/** A major beat may write to every page, so a larger room gets one less often than each second. */
const beatsPerMajor = (pages: number): number => Math.max(4, Math.ceil(pages / 60));

/** A contest as the network meets it. It knows nothing of HTTP. */
export class Site {
  readonly contest: Contest;
  readonly isolated: boolean;
  readonly now: () => number;
  readonly broadcast: Broadcast;
  readonly throttle = new Throttle();
  readonly arrivals = new Arrivals();

  private timer: NodeJS.Timeout | undefined;
  private beating: Promise<void> | null = null;
  private lastFailure = { message: '', at: 0 };

  constructor(contest: Contest, isolated: boolean, now = Date.now) {
    this.contest = contest;
    this.isolated = isolated;
    this.now = now;
    this.broadcast = new Broadcast(contest, isolated, now);
  }

  start(): void {
    let beats = 0;
    this.timer = setInterval(() => {
      if (this.beating) return;
      if (++beats >= beatsPerMajor(this.broadcast.watchers.size)) beats = 0;
      this.beating = this.beat(beats === 0).finally(() => (this.beating = null));
    }, beatMs);
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    for (const watcher of this.broadcast.watchers) watcher.end();
    await this.beating;
  }

  /** Sends the news. */
  async beat(major = true): Promise<void> {
    try {
      await this.broadcast.beat(major);
    } catch (error) {
      // The disk may be back by the next beat.
      this.reportFailure(error);
    }
  }

  /** Tells the host once, though every beat and every browser's retry meets it. Only our own fault gets a trace. */
  reportFailure(error: unknown): void {
    const [last, message, at] = [this.lastFailure, messageOf(error), this.now()];
    this.lastFailure = { message, at };
    const { database } = this.contest;
    if (message === database.notice || (message === last.message && at - last.at < quietMs)) return;
    if (!(error instanceof UserError)) return console.error(error);
    // The notice of a file that is lost says more.
    if (database.locate() !== null) return;
    database.tell(`At ${new Date(at).toTimeString().slice(0, 5)}, the site could not serve the teams. ${message}`);
  }

  callerOf(address: string, cookie: string | undefined): Caller {
    const hash = hashOf(cookie ?? '');
    const team = cookie === undefined ? undefined : teamOfSession(this.contest.database, hash);
    return { address, session: team === undefined ? null : { hash, team } };
  }

  outside<Value>(work: (outside: Outside) => Value): Value {
    return readOutside(this.contest, this.now(), work);
  }

  /** As a team sees its own submissions, or with null as anyone sees them afterwards. */
  reports<Value>(team: string | null, work: (reports: Reports) => Value): Value {
    const { contest } = this;
    return readOutside(contest, this.now(), (outside, ledger) =>
      work(new Reports(contest.database, ledger, outside, team)),
    );
  }

  visitors(): Visitor[] {
    return [...this.broadcast.watchers].map(({ caller: { address, session }, since }) => {
      return { team: session?.team ?? null, address, since };
    });
  }
}
