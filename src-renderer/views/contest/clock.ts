import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { api } from '../../api.ts';
import { type Action, useAction } from '../../composables/async.ts';
import { confirm, type Question } from '../../composables/confirm.ts';
import { toast } from '../../composables/toast.ts';
import { useContest } from '../../stores/contest.ts';

const alwaysAsked: Partial<Record<ClockAction['action'], Question>> = {
  end: {
    title: 'End the contest now?',
    text: 'What is handed in from now on does not count. You can extend it again afterwards.',
    action: 'End now',
    danger: true,
  },
  thaw: {
    title: 'Lift the freeze?',
    text: 'The final results go to everyone who can see the public leaderboard.',
    action: 'Lift the freeze',
  },
};

/** Changes the clock, after asking if that would change the standings or show a secret. Resolves to whether it did. */
export function useClockChange(): (change: ClockAction) => Promise<boolean> {
  const contest = useContest();
  return async (change) => {
    const { file } = contest;
    const { warnings, dangers } = await api.contestSetup.previewClock({ file, change });
    const force = dangers.length > 0;
    const question = alwaysAsked[change.action] ?? { title: 'Change the clock?', text: '', action: 'Change the clock' };
    const text = [question.text, ...dangers, ...warnings].join(' ').trim();
    if (text && !(await confirm({ danger: force, ...question, text }))) return false;
    contest.overview = await api.contestSetup.clock({ file, change, force });
    return true;
  };
}

export function useThaw(): Action<[]> {
  const changeClock = useClockChange();
  return useAction(async () => {
    if (await changeClock({ action: 'thaw' })) toast.success('The final results are public.');
  });
}
