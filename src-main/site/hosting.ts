import type { Door, SiteState } from '../../src-shared/contract/site-host.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import type { Contest, Scheduler } from '../contest/index.ts';
import { isolation } from '../judge/index.ts';
import { readSettings } from '../store/index.ts';
import type { SiteServer } from './server/server.ts';
import { networks, recall, remember, replaysRefusal, siteSettings } from './settings.ts';
import type { Site } from './site.ts';

const hourMs = 3_600_000;
/** Long enough for any restart, and too short for a site to open by itself next week, on some other network. */
const resumeWithinMs = 12 * hourMs;

export interface Opening {
  /** The host has confirmed it on a machine that cannot isolate programs. */
  unisolated?: boolean;
  /** Keeps only the port for the next time, as a command does, whose flags say the rest. */
  passing?: boolean;
}

/** A contest's site, open or closed. */
export class Hosting {
  private readonly contest: Contest;
  private readonly scheduler: Scheduler;
  private running: { site: Site; server: SiteServer; door: Door; renewal?: NodeJS.Timeout } | null = null;
  private error: string | null = null;
  private lastChange: Promise<unknown> = Promise.resolve();

  constructor(contest: Contest, scheduler: Scheduler) {
    this.contest = contest;
    this.scheduler = scheduler;
    let { file } = contest;
    // So that after a restart it opens at the same address, under the contest's new name too.
    contest.subscribe(() => {
      if (file === contest.file) return;
      file = contest.file;
      this.inTurn(async () => remember(contest, {})).catch(console.error);
    });
  }

  get isOpen(): boolean {
    return this.running !== null;
  }

  get addresses(): string[] {
    return this.running?.server.addresses() ?? [];
  }

  async state(): Promise<SiteState> {
    const { isolated } = await isolation();
    const { contest } = this;
    return {
      door: this.running?.door ?? recall(contest).door,
      addresses: this.addresses,
      error: this.error,
      networks: networks(),
      reached: this.running?.server.reached() ?? false,
      visitors: this.running?.site.visitors() ?? [],
      settings: siteSettings(contest.database),
      replaysRefusal: replaysRefusal(readSettings(contest.database), Date.now()),
      isolated,
      system: process.platform,
    };
  }

  /** If an open site cannot move to the new door, it stays where it was. */
  open(door: Door, opening: Opening = {}): Promise<void> {
    return this.inTurn(async () => {
      const before = this.running?.door;
      await this.shut();
      await this.listen(door, opening).catch(async (error: unknown) => {
        if (before) await this.listen(before, { ...opening, unisolated: true });
        throw error;
      });
    });
  }

  /** Opens the site again if it was open when the app last stopped. */
  resume(): Promise<void> {
    return this.inTurn(async () => {
      const { door, resumeUntil, unisolated } = recall(this.contest);
      if (!this.running && Date.now() < resumeUntil) await this.listen(door, { unisolated });
    }).catch((error: unknown) => void (this.error = messageOf(error)));
  }

  /** For good, unlike `stop`. */
  close(): Promise<void> {
    return this.inTurn(async () => {
      await this.shut();
      remember(this.contest, { resumeUntil: 0 });
    });
  }

  stop(): Promise<void> {
    return this.inTurn(() => this.shut());
  }

  private inTurn(change: () => Promise<void>): Promise<void> {
    const done = this.lastChange.then(change).finally(() => this.contest.announce(['visitors']));
    this.lastChange = done.catch(() => {});
    return done;
  }

  private async listen(wanted: Door, { unisolated = false, passing = false }: Opening): Promise<void> {
    const { contest, scheduler } = this;
    const { isolated, notice } = await isolation();
    if (contest.database.readOnly) throw new UserError(`${contest.file} is read-only. Serve a copy of it.`);
    if (!isolated && !unisolated) {
      throw new UserError(`${notice} The site opens only if you confirm that: in the window, or with --unisolated.`);
    }
    // The libraries of a web server are loaded only by those who serve.
    const [{ Site }, { startServer }] = await Promise.all([import('./site.ts'), import('./server/server.ts')]);
    const site = new Site(contest, isolated);
    const server = await startServer(site, wanted);
    const door = { ...wanted, port: wanted.port ?? server.port };
    this.running = { site, server, door };
    this.error = null;
    site.start();
    // The site gets a core, so that it answers at once, and takes nothing from a program that is being timed.
    scheduler.spareSlots = 1;
    scheduler.allow();
    const renew = (): void => remember(contest, { door, unisolated, resumeUntil: Date.now() + resumeWithinMs });
    if (!passing) {
      renew();
      this.running.renewal = setInterval(() => void this.inTurn(async () => renew()).catch(console.error), hourMs);
    } else if (door.port !== 0) {
      remember(contest, { door: { ...recall(contest).door, port: door.port } });
    }
  }

  private async shut(): Promise<void> {
    if (!this.running) return;
    const { site, server, renewal } = this.running;
    this.running = null;
    clearInterval(renewal);
    this.scheduler.spareSlots = 0;
    await server.close();
    await site.stop();
  }
}
