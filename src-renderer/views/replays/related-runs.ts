import type { ListedRun } from '../../../src-shared/contract/contest-runs.ts';
import type { ReplaySource } from '../../../src-shared/contract/replays.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { api } from '../../api.ts';
import { toast } from '../../composables/toast.ts';
import { replayLink } from '../../player/links.ts';
import { router } from '../../router.ts';
import { runSource } from '../contest/replays.ts';

/** Opens the best run on the same test as this one, by itself or beside `own`. */
export async function openBestRun(file: string, run: ListedRun, own?: ReplaySource): Promise<void> {
  const best = await api.contestRuns.best({ file, run: run.id });
  if (!best) return toast.info(`Nobody has won ${run.test} yet.`);
  if (best.id === run.id) toast.info(`This is the best run on ${run.test}.`);
  const source = runSource(file, best.id);
  await router.push(own && best.id !== run.id ? replayLink(own, source) : replayLink(source));
}

export async function openWorstTest(file: string, run: ListedRun): Promise<void> {
  const worst = await api.contestRuns.worst({ file, submission: run.submission });
  if (!worst?.hasReplay) throw new UserError('The submission’s worst test has no replay. A rejudge makes a new one.');
  if (worst.id === run.id) toast.info(`${run.test} is the submission’s worst test.`);
  await router.push(replayLink(runSource(file, worst.id)));
}
