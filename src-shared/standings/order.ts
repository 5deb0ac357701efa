/**
 * Compares two scores, taking those as equal that differ only by rounding. Summing n terms is off by at most
 * n · 2⁻⁵³ of the total, which stays far below this for any real contest, and this far below any real difference.
 */
export function compareScores(a: number, b: number): number {
  return a === b || Math.abs(a - b) < 1e-12 * Math.max(Math.abs(a), Math.abs(b)) ? 0 : a - b;
}

/** A score without the noise in its last bits. */
export function tidy(score: number): number {
  return Math.round(score * 1e9) / 1e9;
}

/**
 * Sorts by each key in turn, highest first, into tiers of equals. Neighbours that tie are chained into one tier,
 * so that equality stays transitive, which it would not be with a tolerance inside the sort's comparison.
 */
export function tiers<Item>(items: Item[], keys: readonly ((item: Item) => number)[]): Item[][] {
  const found: Item[][] = [];
  const split = (part: Item[], depth: number): void => {
    if (part.length === 1 || depth === keys.length) return void found.push(part);
    const key = keys[depth];
    part.sort((a, b) => key(b) - key(a));
    for (let start = 0, end = 1; start < part.length; end++) {
      if (end < part.length && compareScores(key(part[end - 1]), key(part[end])) === 0) continue;
      split(part.slice(start, end), depth + 1);
      start = end;
    }
  };
  if (items.length > 0) split(items, 0);
  return found;
}
