import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { readIcpcTable } from '../../contest/index.ts';
import type { Records } from './records.ts';

/** Takes teams.tsv or groups.tsv. A team is kept whatever its number. */
export function takeTable(records: Records, text: string, path: string): void {
  const table = readIcpcTable(text);
  if (!table) throw new UserError(`${path} must start with its kind and version, such as "teams", a tab and "1".`);
  if (table.groups.length > 0) return records.replace('groups', table.groups, path);
  const numbers = new Set(table.teams.map(({ id }) => id));
  const taken = new Set(['']);
  const renumbered: string[] = [];
  const nameless: number[] = [];
  for (const { line, id: number, externalId, group, name, organisation } of table.teams) {
    if (!name && !/^\d+$/.test(number)) {
      nameless.push(line);
      continue;
    }
    let id = number;
    if (taken.has(id)) {
      id = externalId;
      for (let spare = line; taken.has(id) || numbers.has(id); spare++) id = `team-${spare}`;
      renumbered.push(`"${name}" on line ${line} is ${id}`);
    }
    taken.add(id);
    const place = `Line ${line} of ${path}`;
    if (organisation) records.put('organizations', { id: organisation, name: organisation }, place);
    const team = { id, name, icpc_id: externalId, organization_id: organisation, group_ids: group ? [group] : [] };
    records.put('teams', team, place);
  }
  if (nameless.length > 0)
    records.warnings.push(
      `Left out ${counted(nameless.length, 'line')} of ${path} with no team, such as line ${nameless[0]}.`,
    );
  if (renumbered.length === 0) return;
  records.warnings.push(
    `${path} has ${counted(renumbered.length, 'team')} with no number or a repeated one, so each got another id: ${renumbered.slice(0, 3).join(', ')}.`,
  );
}
