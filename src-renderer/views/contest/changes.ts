import type { HostChange } from '../../../src-shared/contract/contest-changes.ts';
import { rankChangeLines } from '../../../src-shared/standings/differences.ts';
import { api } from '../../api.ts';
import { confirm, type Question } from '../../composables/confirm.ts';
import { useContest } from '../../stores/contest.ts';

/**
 * Makes a change, and first asks if it would change the standings or show a secret, saying how. A question with a
 * text of its own is asked in any case. Where a dialog has `shown` the effects, only a secret is asked about again.
 * Resolves to whether the change was made.
 */
export function useHostChange({ shown = false } = {}): (
  change: HostChange,
  question: Omit<Question, 'text'> & { text?: string },
) => Promise<boolean> {
  const contest = useContest();
  return async (change, question) => {
    const { file } = contest;
    const { warnings, dangers, ranks } = await api.contestChanges.preview({ file, change });
    const force = dangers.length > 0;
    const text = [question.text, ...dangers, ...warnings, ranks.length > 0 && 'The standings change:']
      .filter(Boolean)
      .join(' ');
    const details = rankChangeLines(ranks);
    if ((shown ? force : text) && !(await confirm({ ...question, danger: force || question.danger, text, details })))
      return false;
    contest.overview = await api.contestChanges.make({ file, change, force });
    return true;
  };
}
