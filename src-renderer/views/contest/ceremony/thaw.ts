import { api } from '../../../api.ts';
import { type Action, useAction } from '../../../composables/async.ts';
import { toast } from '../../../composables/toast.ts';
import { useContest } from '../../../stores/contest.ts';

export function useThaw(): Action<[]> {
  const { file } = useContest();
  return useAction(async () => {
    await api.contestSetup.clock({ file, change: { action: 'thaw' } });
    toast.success('The final results are public.');
  });
}
