import { Board, isInContest, isInFreeze, rank } from './board.ts';
import type { Attempt, Facts, View } from './facts.ts';
import type { Row, Standings } from './table.ts';

/** One key press of the ceremony: a team's frozen submissions to one problem are shown, or it takes its final rank. */
export type RevealStep =
  | { kind: 'result'; team: string; problem: string; submissions: number[] }
  | { kind: 'place'; team: string; rank: number | null };

function frozenAttempts(facts: Facts, { frozenFrom }: View): Attempt[] {
  return facts.attempts.filter(
    (attempt) => isInFreeze(attempt, facts, frozenFrom) && !attempt.cancelled && isInContest(attempt, facts.lengthMs),
  );
}

/** Teams outside the group get no steps, but their results move its scores, so they are known from the start. */
function knownAtStart(facts: Facts, view: View): number[] {
  const { group } = view;
  const others = new Set(facts.teams.filter(({ groups }) => group && !groups.includes(group)).map(({ id }) => id));
  return frozenAttempts(facts, view).flatMap(({ id, team }) => (others.has(team) ? [id] : []));
}

/** The board once these steps have been taken. With none it is the frozen one, and with all the final one. */
export function standingsAfter(facts: Facts, view: View, steps: readonly RevealStep[]): Standings {
  const shown = steps.flatMap((step) => (step.kind === 'result' ? step.submissions : []));
  return rank(facts, { ...view, revealed: new Set([...knownAtStart(facts, view), ...shown]) });
}

/**
 * The steps from the bottom of the frozen board up, each worked out when it is asked for. The lowest team without a
 * place has its results shown from the left, and takes its place when it has none left. Under a rule where a result
 * can lower a score, its own or another's, the lowest may not stay the lowest: then those above it go first, so that
 * a place is never announced and later taken back.
 */
export function* revealSteps(facts: Facts, view: View): Generator<RevealStep> {
  const revealed = new Set(knownAtStart(facts, view));
  const board = new Board(facts, { ...view, revealed });
  const hidden = new Map<string, Attempt[]>();
  for (const attempt of frozenAttempts(facts, view)) {
    hidden.set(attempt.team, [...(hidden.get(attempt.team) ?? []), attempt]);
  }
  // Under the icpc rule, what follows a solve is not pending, and gets no step.
  const nextProblem = ({ id, cells }: Row): string | undefined =>
    facts.problems.find(
      (problem, index) => cells[index].pending > 0 && hidden.get(id)?.some((attempt) => attempt.problem === problem.id),
    )?.id;

  const placed = new Set<string>();
  let { rows } = board.standings();
  const final = rank(facts, { ...view, frozenFrom: undefined }).rows;
  // The winners come last, even where a pace-setter or another unranked team is above them.
  for (const due of final.toReversed().sort((a, b) => Number(a.rank === 1) - Number(b.rank === 1))) {
    for (;;) {
      const lowest = rows.findLast(({ id }) => !placed.has(id));
      const row = rows.findLast((other) => !placed.has(other.id) && nextProblem(other) !== undefined);
      if (!row || (lowest?.id === due.id && row !== lowest)) break;
      const problem = nextProblem(row) as string;
      const own = hidden.get(row.id) ?? [];
      const shown = own.filter((attempt) => attempt.problem === problem);
      hidden.set(
        row.id,
        own.filter((attempt) => attempt.problem !== problem),
      );
      for (const attempt of shown) {
        revealed.add(attempt.id);
        board.put(attempt);
      }
      yield { kind: 'result', team: row.id, problem, submissions: shown.map(({ id }) => id) };
      ({ rows } = board.standings());
    }
    placed.add(due.id);
    yield { kind: 'place', team: due.id, rank: due.rank };
  }
}
