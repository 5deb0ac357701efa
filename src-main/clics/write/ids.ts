const isFit = (id: string): boolean => /^\w[\w.-]{0,35}$/.test(id) && !id.endsWith('.');

/** Gives each of these names a CLICS id of its own. One that is fit to be an id stays as it is. */
export function idsFor(names: readonly string[]): (name: string) => string {
  const ids = new Map(names.filter(isFit).map((name) => [name, name]));
  const taken = new Set(ids.values());
  let copies = 0;
  for (const name of names) {
    if (ids.has(name)) continue;
    const words = name.normalize('NFKD').replace(/\p{M}/gu, '').match(/\w+/g);
    const stem = words?.join('-').slice(0, 28) ?? 'id';
    let id = stem;
    while (taken.has(id)) id = `${stem}-${++copies}`;
    ids.set(name, id);
    taken.add(id);
  }
  return (name) => ids.get(name) ?? name;
}

/** A to Z, then AA. */
export function letters(index: number): string {
  return (index >= 26 ? letters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}
