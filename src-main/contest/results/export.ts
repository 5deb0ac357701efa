import type { ResultFormat } from '../../../src-shared/contract/contest-results.ts';
import type { StandingsView } from '../../../src-shared/contract/contest.ts';
import { formatContestTime } from '../../../src-shared/standings/clock.ts';
import type { Group } from '../../../src-shared/standings/facts.ts';
import { rules } from '../../../src-shared/standings/rules/index.ts';
import { sheetNumber } from '../../../src-shared/standings/rules/look.ts';
import type { Cell, Standings } from '../../../src-shared/standings/table.ts';
import { csvText, writeWhole } from '../../platform/index.ts';
import type { Contest } from '../contest.ts';
import { groupCalled } from '../find.ts';
import { standingsHtml } from '../../../src-shared/standings/page.ts';
import { standingsOf } from './standings.ts';

export function renderResults(contest: Contest, format: ResultFormat, view: StandingsView = {}): string {
  return contest.read(({ settings, groups }) => {
    const standings = standingsOf(contest, view);
    if (format === 'json') return `${JSON.stringify(standingsJson(standings), null, 2)}\n`;
    if (format === 'csv') return standingsCsv(standings, groups);
    const group = view.group === undefined ? undefined : groupCalled(groups, view.group)?.name;
    const moment = view.at === undefined ? undefined : `as of ${formatContestTime(view.at)}`;
    return standingsHtml(
      standings,
      settings.name,
      [group, moment].filter((remark) => remark !== undefined),
    );
  });
}

export function saveResults(contest: Contest, path: string, format: ResultFormat, view: StandingsView = {}): void {
  // Without the mark, Excel reads a CSV file in the system's code page.
  writeWhole(path, (format === 'csv' ? '\ufeff' : '') + renderResults(contest, format, view));
}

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

function standingsCsv({ rule, problems, rows }: Standings, groups: readonly Group[]): string {
  const { sheetColumns } = rules[rule].look;
  const groupNames = new Map(groups.map(({ id, name }) => [id, name]));
  const titles = problems.flatMap(({ id }) => sheetColumns.map(({ suffix }) => id + suffix));
  const values = (cell: Cell): (number | null)[] => sheetColumns.map(({ value }) => value(cell));
  return csvText([
    ['rank', 'id', 'team', 'score', 'penalty', ...titles, 'organisation', 'groups', 'status'],
    ...rows.map((row) => [
      row.rank,
      row.id,
      row.team,
      sheetNumber(row.score),
      row.penalty,
      ...row.cells.flatMap(values),
      row.organisation,
      row.groups.map((id) => groupNames.get(id) ?? id).join(' | '),
      row.status,
    ]),
  ]);
}
