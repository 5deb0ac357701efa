import { confirm } from '../composables/confirm.ts';
import { router } from '../router.ts';
import { useContests, type OpenContest } from '../stores/contests.ts';

/** Asks first if that stops something. */
export async function closeContest(contest: OpenContest): Promise<void> {
  const contests = useContests();
  if (contests.isLive(contest) || contest.queue.state === 'judging') {
    const text =
      'Nothing is lost, but nothing is taken in or judged until you open it again. A running clock keeps running.';
    if (!(await confirm({ title: `Close ${contest.overview.settings.name}?`, text, action: 'Close the contest' })))
      return;
  }
  if (router.currentRoute.value.params.file === contest.file) await router.push('/');
  await contests.close(contest.file);
}
