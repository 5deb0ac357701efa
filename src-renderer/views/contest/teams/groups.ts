import type { Team } from '../../../../src-shared/standings/facts.ts';
import type { OpenContest } from '../../../stores/contests.ts';

export function groupNames({ overview }: OpenContest, team: Team): string[] {
  return overview.groups.filter(({ id }) => team.groups.includes(id)).map(({ name }) => name);
}
