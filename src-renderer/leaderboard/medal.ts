import type { Row } from '../../src-shared/standings/table.ts';

/** 1 for gold, 2 for silver and 3 for bronze. A rank without a score wins none. */
export function medalOf({ rank, score }: Row): number | undefined {
  return score > 0 && rank !== null && rank <= 3 ? rank : undefined;
}
