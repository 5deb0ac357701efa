import { counted, formatPoints } from '../../../../src-shared/format.ts';
import type { RuleName } from '../../../../src-shared/standings/facts.ts';
import type { Row } from '../../../../src-shared/standings/table.ts';
import type { Moment } from './show.ts';

const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
const endings: Record<string, string> = { one: 'st', two: 'nd', few: 'rd' };

export const ordinal = (rank: number): string => `${rank}${endings[ordinals.select(rank)] ?? 'th'}`;

export function scoreText({ score, penalty }: Row, rule: RuleName): string {
  return rule === 'icpc' ? `${score} solved · ${counted(penalty, 'minute')}` : `${formatPoints(score)} points`;
}

/** What has just happened on the board, for the audience. */
export function captionOf({ scene, standings, before }: Moment): { team: string; text: string } | null {
  if (scene.kind !== 'result' && scene.kind !== 'place') return null;
  const [was, row] = [before, standings].map(({ rows }) => rows.find(({ id }) => id === scene.team) as Row);
  if (scene.kind === 'place')
    return { team: row.team, text: scene.rank ? `${ordinal(scene.rank)} place` : 'not ranked' };
  const column = standings.problems.findIndex(({ id }) => id === scene.problem);
  const gain = row.cells[column].score - was.cells[column].score;
  const points = gain === 0 ? 'no more points' : `${gain > 0 ? '+' : '−'}${formatPoints(Math.abs(gain))} points`;
  const outcome = standings.rule !== 'icpc' ? points : gain > 0 ? 'solved' : 'not solved';
  const moved = row.rank && was.rank && row.rank !== was.rank;
  const move = moved ? `, ${Number(row.rank) < Number(was.rank) ? 'up' : 'down'} to ${ordinal(Number(row.rank))}` : '';
  return { team: row.team, text: `${standings.problems[column].title}: ${outcome}${move}` };
}
