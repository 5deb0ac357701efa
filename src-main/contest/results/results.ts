import type { ResultFormat } from '../../../src-shared/contract/contest-results.ts';
import type { StandingsView } from '../../../src-shared/contract/contest.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatContestTime } from '../../../src-shared/standings/clock.ts';
import { writeWhole } from '../../platform/index.ts';
import { contestPath } from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { groupCalled } from '../find.ts';
import { standingsCsv } from './csv.ts';
import { standingsHtml } from './html.ts';
import { standingsJson } from './json.ts';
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
  if (contestPath(path) === contest.file) throw new UserError(`${path} is the contest itself. Choose another name.`);
  // Without the mark, Excel reads a CSV file in the system's code page.
  writeWhole(path, (format === 'csv' ? '\ufeff' : '') + renderResults(contest, format, view));
}
