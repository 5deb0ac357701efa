import type { Standings } from '../../../src-shared/standings/table.ts';

/** The standings as scripts read them: each row's cells are keyed by their problems' ids. */
export function standingsJson({ rule, problems, rows, frozenFrom }: Standings): object {
  return {
    rule,
    problems,
    frozenFrom,
    rows: rows.map(({ cells, ...row }) => ({
      ...row,
      problems: Object.fromEntries(problems.map(({ id }, index) => [id, cells[index]])),
    })),
  };
}
