import { siteLimits } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatBytes } from '../../src-shared/format.ts';
import { minuteMs, phaseAt } from '../../src-shared/standings/clock.ts';
import { addSubmission, findProblem, findTeam, phaseNames } from '../contest/index.ts';
import { type Database, readSettings, submissionWithToken, usageOf } from '../store/index.ts';
import { replaysRefusal, siteSettings } from './settings.ts';
import type { Received } from './uploads.ts';

export interface Delivery extends Received {
  team: string;
  problem: string;
  token: string;
  /** When its last byte arrived. */
  at: number;
}

function refusalOf(database: Database, { team, at, program, blobs }: Delivery): string | null {
  const settings = readSettings(database);
  const phase = phaseAt(settings.clock, at);
  if (phase !== 'running' && phase !== 'open') return `The contest ${phaseNames[phase]}, and takes no submissions.`;
  if (siteSettings(database).replaysOpen && replaysRefusal(settings, at) === null) {
    return 'The secret tests are open to all, so the contest takes no more submissions.';
  }
  if (findTeam(database, team).status === 'disqualified') return 'Your team is disqualified. Talk to the jury.';
  const { recent, bytes } = usageOf(database, team, at - minuteMs);
  if (recent >= siteLimits.submissionsPerMinute) {
    return `A team may submit ${siteLimits.submissionsPerMinute} times in a minute. Wait a little, and send it again.`;
  }
  if (bytes + blobs.get(program.hash).length > siteLimits.storedBytes) {
    return `A team's programs may come to ${formatBytes(siteLimits.storedBytes)} in all. Send sources, which are small.`;
  }
  return null;
}

/** Returns the submission's id. A repeat of one that was taken gets the same id, even after the end. */
export function takeSubmission(database: Database, delivery: Delivery): Promise<number> {
  // While the process waited for the disk, others' uploads would wait to be received, and so be dated late.
  return database.writeAside(() => {
    const earlier = submissionWithToken(database, delivery.team, delivery.token);
    if (earlier !== undefined) return earlier;
    const refusal = refusalOf(database, delivery);
    if (refusal) throw new UserError(refusal);
    const [team, problem] = [findTeam(database, delivery.team), findProblem(database, delivery.problem)];
    return addSubmission(database, { ...delivery, team, problem, withSamples: true });
  });
}
