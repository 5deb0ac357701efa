/** Numbers in [0, 1) that look random, and are the same in every run with this seed. */
export function seededRandom(seed: number): () => number {
  let counter = seed | 0;
  return () => {
    // A counter with a golden-ratio step, scrambled by MurmurHash3's finaliser.
    counter = (counter + 0x9e3779b9) | 0;
    let bits = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The items in an order drawn from `random`. */
export function shuffled<Item>(items: Iterable<Item>, random: () => number): Item[] {
  return Array.from(items, (item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}
