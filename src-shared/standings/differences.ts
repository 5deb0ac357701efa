import { counted } from '../format.ts';
import { type RuleName, rules } from './rules/index.ts';
import type { Row, Standings } from './table.ts';

export type Place = Pick<Row, 'rank' | 'score' | 'penalty'>;

/** A side is null where the team is not in the table. */
export interface RankChange {
  team: string;
  teamName: string;
  before: (Place & { rule: RuleName }) | null;
  after: RankChange['before'];
}

/** The teams whose rank, score or penalty differs. Those that merely change places with them come last. */
export function rankChanges(before: Standings, after: Standings): RankChange[] {
  const placesIn = ({ rule, rows }: Standings): Map<string, RankChange['before']> =>
    new Map(rows.map(({ id, rank, score, penalty }) => [id, { rank, score, penalty, rule }]));
  const [earlier, later] = [placesIn(before), placesIn(after)];
  const names = new Map([...before.rows, ...after.rows].map(({ id, team }) => [id, team]));
  const isPassive = ({ before, after }: RankChange): number =>
    Number(before?.score === after?.score && before?.penalty === after?.penalty && !before?.rank === !after?.rank);
  return [...names]
    .map(([team, teamName]) => ({ team, teamName, before: earlier.get(team) ?? null, after: later.get(team) ?? null }))
    .filter((change) => !isPassive(change) || change.before?.rank !== change.after?.rank)
    .sort((a, b) => isPassive(a) - isPassive(b));
}

function placeText(place: RankChange['before']): string {
  if (!place) return 'not listed';
  return [place.rank === null ? 'no rank' : `rank ${place.rank}`, ...rules[place.rule].look.totalsInWords(place)].join(
    ', ',
  );
}

/** "Ann: rank 2, 50 points → rank 1, 100 points", for so many teams at most. */
export function rankChangeLines(changes: readonly RankChange[], most = 8): string[] {
  const lines = changes
    .slice(0, most)
    .map(({ teamName, before, after }) => `${teamName}: ${placeText(before)} → ${placeText(after)}`);
  return changes.length > most ? [...lines, `and ${counted(changes.length - most, 'more team')}`] : lines;
}
