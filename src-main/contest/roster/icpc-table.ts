import { withLineFeeds } from '../../../src-shared/text.ts';
import type { Group } from '../../../src-shared/standings/facts.ts';

export interface IcpcTable {
  /** `id` is the team's number, and `externalId` the one from its registration. Either may be empty. */
  teams: { line: number; id: string; externalId: string; group: string; name: string; organisation: string }[];
  groups: Group[];
}

/** The format has no quoting, but a spreadsheet that saves it adds some. */
const unquoted = (cell: string): string => /^"((?:[^"]|"")*)"$/.exec(cell)?.[1].replaceAll('""', '"') ?? cell;

/** The ICPC's own system writes "null" for a number that is yet to be given. */
const given = (cell: string): string => (/^null$/i.test(cell) ? '' : cell);

/** The ICPC's teams.tsv or groups.tsv, which has its kind and version in place of a header. Null for any other text. */
export function readIcpcTable(text: string): IcpcTable | null {
  const [first, ...rows] = withLineFeeds(text)
    .split('\n')
    .map((row, index) => ({ line: index + 1, cells: row.split('\t').map((cell) => unquoted(cell.trim()).trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
  const kind = /^(teams|groups|file_version)\t[12]\t*$/i.exec(first?.cells.join('\t') ?? '')?.[1].toLowerCase();
  if (kind === undefined) return null;
  if (kind === 'groups' || (kind !== 'teams' && rows.every(({ cells }) => !cells[3]))) {
    return { teams: [], groups: rows.map(({ cells: [id, name] }) => ({ id, name: name || id })) };
  }
  const teams = rows.map(({ line, cells: [id, externalId = '', group = '', name = '', organisation = ''] }) => ({
    line,
    id: given(id),
    externalId: given(externalId),
    group: given(group),
    name,
    organisation,
  }));
  return { teams, groups: [] };
}
