import type { ReplaySource } from '../../../src-shared/contract/replays.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { api } from '../../api.ts';
import { useAction, type Action } from '../../composables/async.ts';
import { toast } from '../../composables/toast.ts';
import { replayLink } from '../../player/links.ts';
import { router } from '../../router.ts';
import { useContest } from '../../stores/contest.ts';

export const runSource = (file: string, run: number): ReplaySource => ({ kind: 'contest', file, run });

/** Sets a run, or a submission's worst one, beside the best run on the same test. */
export function useAgainstBest(): Action<[{ run: number } | { submission: number }]> {
  const { file } = useContest();
  return useAction(async (_, which) => {
    const own = await ('run' in which
      ? api.contestRuns.get({ file, ...which })
      : api.contestRuns.worst({ file, ...which }));
    if (!own?.hasReplay)
      throw new UserError('This has no replay: it never played, or the replay made room for others.');
    const best = await api.contestRuns.best({ file, run: own.id });
    const other = best && best.id !== own.id ? runSource(file, best.id) : undefined;
    if (!other) toast.info(best ? `This is the best run on ${own.test}.` : `Nobody has won ${own.test} yet.`);
    await router.push(replayLink(runSource(file, own.id), other));
  });
}
