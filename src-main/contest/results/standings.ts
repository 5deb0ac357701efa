import type { StandingsView } from '../../../src-shared/contract/contest.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { View } from '../../../src-shared/standings/facts.ts';
import { history } from '../../../src-shared/standings/history.ts';
import { statistics } from '../../../src-shared/standings/statistics.ts';
import type { History, ProblemStatistics, Standings } from '../../../src-shared/standings/table.ts';
import type { Contest } from '../contest.ts';
import { groupCalled } from '../find.ts';
import type { Ledger } from '../ledger.ts';

function groupId({ groups }: Ledger, text: string): string {
  const group = groupCalled(groups, text);
  if (group) return group.id;
  const known =
    groups.length > 0
      ? `It has ${groups.map(({ id, name }) => (id === name ? id : `${id} (${name})`)).join(', ')}.`
      : 'It has none.';
  throw new UserError(`This contest has no group "${text}". ${known}`);
}

/** The arguments of the standings function for what a user asks to see. */
export function viewOf(ledger: Ledger, asked: StandingsView): View {
  const group = asked.group === undefined ? undefined : groupId(ledger, asked.group);
  return { at: asked.at, group, ...(asked.public ? { frozenFrom: ledger.frozenFrom } : { hidden: asked.hidden }) };
}

export function standingsOf(contest: Contest, asked: StandingsView = {}): Standings {
  return contest.read((ledger) => {
    const view = viewOf(ledger, asked);
    return ledger.board(view).standings(view);
  });
}

export function statisticsOf(contest: Contest, asked: StandingsView = {}): ProblemStatistics[] {
  return contest.read((ledger) => {
    const view = viewOf(ledger, asked);
    return statistics(ledger.board(view), view);
  });
}

export function historyOf(contest: Contest, asked: StandingsView & { teams?: string[]; steps?: number } = {}): History {
  return contest.read((ledger) => history(ledger.facts(), viewOf(ledger, asked), asked.teams, asked.steps));
}
