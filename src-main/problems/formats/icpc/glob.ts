/**
 * Whether a pattern matches a path or one of the folders above it. `*` stands for any part of one name, and `{a,b}`
 * for either. It follows all readings at once, since a stranger's pattern could keep a regular expression busy for years.
 */
export function matchesGlob(pattern: string, path: string): boolean {
  let at = 0;
  const sequence = (starts: Set<number>, depth: number): Set<number> => {
    let ends = starts;
    while (at < pattern.length && !(depth > 0 && ',}'.includes(pattern[at]))) {
      const character = pattern[at++];
      const next = new Set<number>();
      if (character === '{') {
        do for (const end of sequence(ends, depth + 1)) next.add(end);
        while (pattern[at++] === ',');
      } else if (character === ' ' && depth > 0) continue;
      else {
        for (let end of ends) {
          if (character !== '*' && path[end] === character) next.add(end + 1);
          while (character === '*' && next.add(end) && end < path.length && path[end] !== '/') end++;
        }
      }
      ends = next;
    }
    return ends;
  };
  return [...sequence(new Set([0]), 0)].some(
    (end) => end === path.length || path[end] === '/' || path[end - 1] === '/',
  );
}
