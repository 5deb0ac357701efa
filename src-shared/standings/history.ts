import { Board, isInContest, rank } from './board.ts';
import type { Facts, View } from './facts.ts';
import type { History } from './table.ts';

/** Plays the contest through once, and notes these teams' places at each step. By default they are the leading ten. */
export function history(facts: Facts, view: View, teamIds?: readonly string[], steps = 60): History {
  const final = rank(facts, view).rows;
  const followed = teamIds ? final.filter((row) => teamIds.includes(row.id)) : final.slice(0, 10);
  const listed = new Set(facts.teams.filter((team) => view.hidden || team.status !== 'hidden').map((team) => team.id));
  const attempts = facts.attempts
    .filter((attempt) => listed.has(attempt.team) && isInContest(attempt, facts.lengthMs))
    .filter((attempt) => attempt.time <= (view.at ?? Infinity))
    .sort((a, b) => a.time - b.time);
  const end = attempts.at(-1)?.time ?? 0;
  const times = [...new Set(Array.from({ length: steps + 1 }, (_, step) => Math.ceil((end * step) / steps)))];

  const board = new Board({ ...facts, attempts: [] }, view);
  const teams: History['teams'] = followed.map(({ id, team }) => ({ id, team, ranks: [], scores: [] }));
  let next = 0;
  for (const time of times) {
    while (next < attempts.length && attempts[next].time <= time) board.put(attempts[next++]);
    const rows = new Map(board.standings().rows.map((row) => [row.id, row]));
    for (const team of teams) {
      team.ranks.push(rows.get(team.id)?.rank ?? null);
      team.scores.push(rows.get(team.id)?.score ?? 0);
    }
  }
  return { times, teams };
}
