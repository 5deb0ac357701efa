import type { Row } from '../../../src-shared/standings/table.ts';
import { byId, type Item } from '../model.ts';
import { idsFor } from './ids.ts';
import type { Entry } from './setup.ts';
import type { Snapshot } from './snapshot.ts';

type Award = Item<'awards'>;

/** Teams that share a rank share its award. */
function earned({ rows, problems, groups, idOf }: Snapshot): Award[] {
  const scoring = rows.filter((row) => row.score > 0);
  const award = (id: string, citation: string, winners: Row[]): Award[] =>
    winners.length > 0 ? [{ id, citation, team_ids: winners.map((row) => row.id) }] : [];
  const ranked = (rank: number): Row[] => scoring.filter((row) => row.rank === rank);
  return [
    ...award('winner', 'Winner', ranked(1)),
    ...['Gold', 'Silver', 'Bronze'].flatMap((metal, index) =>
      award(`${metal.toLowerCase()}-medal`, `${metal} medal`, ranked(index + 1)),
    ),
    ...problems.flatMap(({ id, title }, index) => {
      const first = rows.filter((row) => row.cells[index].first);
      return award(`first-to-solve-${idOf.problem(id)}`, `First to solve ${title}`, first);
    }),
    ...groups.flatMap(({ id, name }) => {
      const members = scoring.filter((row) => row.groups.includes(id));
      const best = members.filter((row) => row.rank === members[0].rank);
      return award(`group-winner-${idOf.group(id)}`, `Winner of ${name}`, best);
    }),
  ];
}

/** An imported contest keeps its jury's awards for as long as nothing that they rest on is changed. */
export function awards(snapshot: Snapshot): Entry[] {
  const { origin, changed, idOf } = snapshot;
  const teams = byId(snapshot.teams);
  const given = origin.awards.length > 0 && !changed ? origin.awards : earned(snapshot);
  const awardId = idsFor(given.map(({ id }) => id));
  return given.map(({ id, citation = id, team_ids: winners }) => ({
    id: awardId(id),
    citation,
    team_ids: [...new Set(winners)].filter((team) => teams.has(team)).map(idOf.team),
  }));
}
