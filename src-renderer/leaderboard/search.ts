/** Without case or accents, so that "zoe" finds "Zoë". */
const folded = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();

/** The items whose text holds every word of the query. */
export function searched<Item>(items: Item[], query: string, textOf: (item: Item) => string): Item[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (words.length === 0) return items;
  return items.filter((item) => {
    const text = folded(textOf(item));
    return words.every((word) => text.includes(word));
  });
}
