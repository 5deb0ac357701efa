/*
 * Whose run is next. Submissions are begun in the queue's order, which is by turns among the teams, and each is seen
 * through unless it proves slow. A slow one steps back for those that may be quick, but not for ever.
 */
import type { Claim } from './claims.ts';

/** A submission is slow if it needs more than this, going by its runs so far. */
const quickMs = 2000;
/** It is slow no more once it has waited this many times what it needs. */
const patience = 10;
/** With so many set aside, no more are begun: where all are slow, trying each first only delays every result. */
const maxSetAside = 32;

export interface Run {
  since: number;
  stop: AbortController;
}

/** A claim, as this process works on it. */
export interface Held {
  claim: Claim;
  since: number;
  /** Aborted when the claim is dropped, after which none of its runs is recorded. */
  stop: AbortController;
  /** Oldest first. */
  runs: Set<Run>;
}

const isSlow = ({ claim, since }: Held, now: number): boolean =>
  (claim.remainingMs ?? 0) > Math.max(quickMs, (now - since) / patience);

const precedes = (a: number[], b: number[]): boolean =>
  (a.map((value, index) => value - b[index]).find((difference) => difference !== 0) ?? 0) < 0;

/**
 * Of the claims, oldest first, and the next work that no one has. Two runs of one submission go at once only if no
 * other has a use for the slot: the second may turn out needless, or just wait for the same compiler.
 */
export function nextToServe(
  all: readonly Held[],
  unclaimed: { isRejudge?: boolean } | undefined,
  now: number,
): Held | 'unclaimed' | undefined {
  let best: { held: Held; key: number[] } | undefined;
  const slowOfTeam = new Map<string | undefined, number>();
  for (const held of all) {
    const { team, isRejudge = false, remainingMs = 0, hasNext } = held.claim;
    // Among the slow, teams take turns too, and the shortest goes first.
    const turn = isSlow(held, now) ? (slowOfTeam.get(team) ?? 0) + 1 : 0;
    if (turn > 0) slowOfTeam.set(team, turn);
    const key = [Number(isRejudge), held.runs.size, turn, turn > 0 ? remainingMs : 0];
    if (hasNext && (!best || precedes(key, best.key))) best = { held, key };
  }
  if (best && all.filter(({ runs }) => runs.size === 0).length >= maxSetAside) return best.held;
  const isFirst = unclaimed && (!best || precedes([Number(unclaimed.isRejudge ?? false), 0, 0, 0], best.key));
  return isFirst ? 'unclaimed' : best?.held;
}

/** The run to stop for a new submission that finds every slot taken: the latest of a slow one that has several. */
export function runToDisplace(all: readonly Held[], now: number): Run | undefined {
  for (const held of all) {
    const runs = [...held.runs];
    if (runs.length > 1 && (isSlow(held, now) || now - runs[0].since > quickMs)) return runs.at(-1);
  }
  return undefined;
}
