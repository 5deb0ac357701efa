import type { Row } from '../../src-shared/standings/table.ts';

/** One group's rows, ranked among themselves. Those that share a rank in the whole contest share one here. */
export function rowsInGroup(rows: readonly Row[], group: string): Row[] {
  const members = rows.filter(({ groups }) => groups.includes(group));
  const ranks = members.flatMap(({ rank }) => rank ?? []);
  return members.map((row) => ({ ...row, rank: row.rank === null ? null : ranks.indexOf(row.rank) + 1 }));
}
