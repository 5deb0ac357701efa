import type { Team } from '../../../../src-shared/standings/facts.ts';
import type { Option } from '../../../components/option.ts';
import type { OpenContest } from '../../../stores/contests.ts';

export function groupNames({ overview }: OpenContest, team: Team): string[] {
  return overview.groups.filter(({ id }) => team.groups.includes(id)).map(({ name }) => name);
}

/** The teams that can be given a submission, by name. */
export function teamOptions({ overview }: OpenContest): Option<string>[] {
  return overview.teams
    .flatMap(({ id, name, solver }) => (solver ? [] : { value: id, label: name }))
    .sort((a, b) => a.label.localeCompare(b.label));
}
