import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { counted } from '../../../src-shared/format.ts';
import { type Action, useAction } from '../../composables/async.ts';
import type { Question } from '../../composables/confirm.ts';
import { toast } from '../../composables/toast.ts';
import { useContest } from '../../stores/contest.ts';
import { useHostChange } from './changes.ts';

const alwaysAsked: Partial<Record<ClockAction['action'], Question>> = {
  end: {
    title: 'End the contest now?',
    text: 'What is handed in from now on does not count. You can extend it again afterwards.',
    action: 'End now',
    danger: true,
  },
  thaw: {
    title: 'Lift the freeze?',
    text: 'The frozen results go to everyone who can see the public leaderboard.',
    action: 'Lift the freeze',
  },
};

/** Changes the clock, after asking if that would change the standings or show a secret. Resolves to whether it did. */
export function useClockChange(): (change: ClockAction) => Promise<boolean> {
  const contest = useContest();
  const makeChange = useHostChange();
  const usual = { title: 'Change the clock?', action: 'Change the clock' };
  return (change) => {
    const question = alwaysAsked[change.action];
    const left = change.action === 'thaw' && contest.queue.games?.left;
    const early = left && `The bots still have ${counted(left, 'game')} to play, so the places may yet change.`;
    const asked = question && early ? { ...question, text: `${question.text} ${early}` } : question;
    return makeChange({ kind: 'clock', change }, asked ?? usual);
  };
}

export function useThaw(): Action<[]> {
  const changeClock = useClockChange();
  return useAction(async () => {
    if (await changeClock({ action: 'thaw' })) toast.success('The freeze is lifted.');
  });
}
