import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { siteLimits } from '../../../src-shared/contract/site-types.ts';
import type { Caller } from '../broadcast.ts';

const freeGuesses = 5;
const delayPerGuessMs = 250;
const longestDelayMs = 3000;

/** A team is counted apart from its address, so that no neighbour behind the same router can use up its share. */
export const accountOf = ({ address, session }: Caller): string => (session ? `team ${session.team}` : address);

async function allows(limiter: RateLimiterMemory, key: string): Promise<boolean> {
  return (await limiter.penalty(key)).consumedPoints <= limiter.points;
}

/** Counts what callers do, and forgets it after a while. */
export class Throttle {
  private readonly requests = new RateLimiterMemory({ points: siteLimits.requestsPerTenSeconds, duration: 10 });
  private readonly registrations = new RateLimiterMemory({
    points: siteLimits.registrationsPerTenMinutes,
    duration: 600,
  });
  private readonly guesses = new RateLimiterMemory({ points: freeGuesses, duration: 600 });

  allowsRequest(caller: Caller): Promise<boolean> {
    return allows(this.requests, accountOf(caller));
  }

  allowsRegistration({ address }: Caller): Promise<boolean> {
    return allows(this.registrations, address);
  }

  /**
   * After a few wrong codes, every attempt from that address waits before it is looked at. None is ever refused for
   * that, so a guesser is slowed, and the others behind the same address are not locked out.
   */
  async guess<Prize>({ address }: Caller, attempt: () => Prize | null): Promise<Prize | null> {
    // Counted as wrong beforehand, so that guesses sent all at once are slowed too.
    const excess = (await this.guesses.penalty(address)).consumedPoints - freeGuesses;
    if (excess > 0) await sleep(Math.min(longestDelayMs, excess * delayPerGuessMs));
    const prize = attempt();
    if (prize !== null) await this.guesses.reward(address);
    return prize;
  }
}
