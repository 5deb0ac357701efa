import { heartbeatMs, type Live, type Pulse } from '../../src-shared/contract/site-types.ts';

/** Who is calling. */
export interface Caller {
  address: string;
  /** Null unless signed in. `hash` is that of the cookie. */
  session: { hash: string; team: string } | null;
}

/** One open page. It is told of a part only when that part, as it may see it, is no longer what it was last told. */
export class Watcher {
  readonly caller: Caller;
  readonly since = Date.now();
  private readonly told = new Map<string, string>();
  private news: Partial<Live> | null = null;
  private lastNews = 0;
  private ended = false;
  private wake = (): void => {};

  constructor(caller: Caller) {
    this.caller = caller;
  }

  /** News that a slow page has not fetched yet is replaced, and never piles up. */
  offer(parts: Partial<Live>, now: number): void {
    const changed = Object.entries(parts).filter(([part, value]) => {
      const json = JSON.stringify(value);
      return json !== this.told.get(part) && this.told.set(part, json);
    });
    if (changed.length === 0 && Math.abs(now - this.lastNews) < heartbeatMs) return;
    this.news = { ...this.news, ...Object.fromEntries(changed) };
    this.lastNews = now;
    this.wake();
  }

  end(): void {
    this.ended = true;
    this.wake();
  }

  async *pulses(now: () => number): AsyncGenerator<Pulse> {
    while (this.news || !this.ended) {
      const { news } = this;
      this.news = null;
      if (news) yield { ...news, now: now() };
      else await new Promise<void>((resolve) => (this.wake = resolve));
    }
  }
}
