import { counted } from '../../../../src-shared/format.ts';
import { api } from '../../../api.ts';
import { useAction, type Action } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { contestLink } from '../../../links.ts';
import { router } from '../../../router.ts';
import { useContest } from '../../../stores/contest.ts';
import { useHostChange } from '../changes.ts';
import type { RejudgeScope } from '../../../../src-shared/contract/contest-judging.ts';

/** Pauses the queue, or lets it go on. */
export function useQueueToggle(): Action<[]> {
  const contest = useContest();
  return useAction(async () => {
    const verb = contest.queue.state === 'paused' ? 'resume' : 'pause';
    contest.queue = await api.contestJudging[verb]({ file: contest.file });
  });
}

export function useCancelOne(): Action<[submission: number]> {
  const makeChange = useHostChange();
  return useAction((_, submission) =>
    makeChange(
      { kind: 'cancel', submission },
      { title: 'Cancel its judging?', text: 'It scores nothing, until a rejudge judges it.', action: 'Cancel judging' },
    ),
  );
}

export function useCancelAll(): Action<[]> {
  const contest = useContest();
  return useAction(async () => {
    const title = `Cancel the judging of ${counted(contest.queue.waiting, 'submission')}?`;
    const text =
      'They stay in the contest without a result, and a rejudge judges them later. A rejudge under way is dropped.';
    if (await confirm({ title, text, action: 'Cancel judging', danger: true }))
      await api.contestJudging.cancel({ file: contest.file });
  });
}

/** Starts a rejudge and goes to its preview. */
export function useRejudge(): Action<[RejudgeScope | 'final']> {
  const { file } = useContest();
  return useAction(async (_, scope) => {
    const { id } = await (scope === 'final'
      ? api.contestJudging.finalTest({ file })
      : api.contestJudging.rejudge({ file, ...scope }));
    await router.push(contestLink(file, `judging/${id}`));
  });
}
