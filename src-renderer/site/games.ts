import type { ShownGame } from '../../src-shared/contract/contest-ladder.ts';
import type { ReportSummary } from '../../src-shared/contract/site-types.ts';
import { formatPoints } from '../../src-shared/format.ts';
import { type RuleName, rules } from '../../src-shared/standings/rules/index.ts';

/** As a list shows it, with its stage in front of its field. */
export const withStage = (game: ShownGame): ShownGame => ({
  ...game,
  test: [game.final ? 'Final' : 'Ladder', game.test].filter(Boolean).join(' · '),
});

export const lineUpOf = ({ players }: ShownGame): string => [...new Set(players.map(({ label }) => label))].join(' v ');

/** Why a bot that plays has no games, or no others. Empty where they simply come. */
export function whichGames({ alone, freeze }: NonNullable<ReportSummary['bot']>): string {
  if (freeze === 'ended') return 'The final’s games are shown once the freeze is lifted.';
  if (alone && freeze)
    return 'In the freeze it can meet only bots from before it, and no other team has one. In the final it meets every team.';
  if (alone) return 'It has no one to play, since no other team has a bot.';
  if (freeze === 'within') return 'In the freeze it meets the bots from before it, and no other team sees those games.';
  return freeze ? 'You see no games against bots from within the freeze.' : '';
}

/** A submission's points, where they say anything. `~` marks a bot's that the games to come may change. */
export function figureOf({ points, bot }: ReportSummary, rule: RuleName): string | undefined {
  const { passFail } = rules[rule];
  if (points === null) return undefined;
  if (bot?.state === 'playing') return `${bot.provisional ? '~' : ''}${formatPoints(points)}${passFail ? '%' : ''}`;
  return passFail || (bot && points === 0) ? undefined : formatPoints(points);
}
