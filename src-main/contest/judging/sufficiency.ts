// A result is given once as much of it is certain as the contest's rule needs. Another rule may need more.
import { type Certainty, reaches } from '../../../src-shared/certainty.ts';
import { counted } from '../../../src-shared/format.ts';
import { rules } from '../../../src-shared/standings/rules/index.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';

/** What the present rule needs of a result on this problem. Without its points, it is the least that any result needs. */
export function neededOf(database: Database, problem: { againstField: boolean }, points = 0): Certainty {
  return rules[store.readSettings(database).rule].needs(problem, points);
}

/**
 * In any write that may change the rule, or which judgements count. Those that lack what the rule needs wait again,
 * and those that wait for what it no longer needs have their result back. Returns what the host should be told.
 */
export function reconsiderPutOff(database: Database): string[] {
  const rule = rules[store.readSettings(database).rule];
  const problems = new Map(store.readProblems(database).map((problem) => [problem.id, problem]));
  let reopened = 0;
  // It follows from the change, and an undo works it out afresh.
  database.journal.aside(() => {
    for (const judgement of store.partialJudgements(database)) {
      const problem = problems.get(judgement.problem) ?? { againstField: true };
      const state = reaches(judgement.certain, rule.needs(problem, judgement.points ?? 0)) ? 'done' : 'waiting';
      if (state === judgement.state) continue;
      store.setPartialState(database, judgement, state);
      if (state === 'waiting' && judgement.inForce) reopened++;
    }
  });
  if (reopened === 0) return [];
  return [
    `This rule needs tests that were put off, so ${counted(reopened, 'submission is', 'submissions are')} pending until those are judged.`,
  ];
}
