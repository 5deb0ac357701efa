import type { ClockAction } from '../../../src-shared/contract/contest-setup.ts';
import { type Action, useAction } from '../../composables/async.ts';
import type { Question } from '../../composables/confirm.ts';
import { toast } from '../../composables/toast.ts';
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
    text: 'The final results go to everyone who can see the public leaderboard.',
    action: 'Lift the freeze',
  },
};

/** Changes the clock, after asking if that would change the standings or show a secret. Resolves to whether it did. */
export function useClockChange(): (change: ClockAction) => Promise<boolean> {
  const makeChange = useHostChange();
  const usual = { title: 'Change the clock?', action: 'Change the clock' };
  return (change) => makeChange({ kind: 'clock', change }, alwaysAsked[change.action] ?? usual);
}

export function useThaw(): Action<[]> {
  const changeClock = useClockChange();
  return useAction(async () => {
    if (await changeClock({ action: 'thaw' })) toast.success('The final results are public.');
  });
}
