import type { Outcome } from '../../../src-shared/games/game.ts';
import { mazeGame } from '../../../src-shared/games/maze/index.ts';
import type { MazeTest } from '../../../src-shared/games/maze/test.ts';
import { sitDown } from '../../../src-shared/games/testing/play.ts';
import { type Agent, commandsOf, readBriefing } from '../common/agent.ts';

/** Plays a whole team in this process, against the real rules. */
export function playTeam(agent: Agent, test: MazeTest): Outcome {
  const { match, heard, say } = sitDown(mazeGame, test);
  const plays = heard.map(([opening]) => commandsOf(agent, readBriefing(opening)));
  while (!match.outcome) say(plays[match.turn].next(heard[match.turn].at(-1)!).value);
  return match.outcome;
}

/** The rounds that a team needs. A loss throws the judge's message. */
export function roundsOf(agent: Agent, test: MazeTest): number {
  const outcome = playTeam(agent, test);
  if (!outcome.won) throw new Error(outcome.message);
  return outcome.cost;
}
