import { minuteMs } from '../../../src-shared/standings/clock.ts';
import type { Group } from '../../../src-shared/standings/facts.ts';
import type { Cell, Standings } from '../../../src-shared/standings/table.ts';
import { csvText } from '../../platform/index.ts';

const rounded = (score: number): number => Number(score.toFixed(4));

export function standingsCsv({ rule, problems, rows }: Standings, groups: readonly Group[]): string {
  const icpc = rule === 'icpc';
  const groupNames = new Map(groups.map(({ id, name }) => [id, name]));
  const titles = problems.flatMap(({ id }) => (icpc ? [`${id} attempts`, `${id} minute`] : [id]));
  const values = (cell: Cell): (number | null)[] =>
    icpc
      ? [cell.attempts, cell.solved ? Math.floor((cell.time ?? 0) / minuteMs) : null]
      : [cell.verdict === null ? null : rounded(cell.score)];
  return csvText([
    ['rank', 'id', 'team', 'score', 'penalty', ...titles, 'organisation', 'groups', 'status'],
    ...rows.map((row) => [
      ...[row.rank, row.id, row.team, rounded(row.score), row.penalty, ...row.cells.flatMap(values)],
      ...[row.organisation, row.groups.map((id) => groupNames.get(id) ?? id).join(' | '), row.status],
    ]),
  ]);
}
