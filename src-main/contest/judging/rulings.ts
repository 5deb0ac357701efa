import { UserError } from '../../../src-shared/errors.ts';
import type { Verdict } from '../../../src-shared/run.ts';
import { isOutOfTime } from '../../../src-shared/standings/clock.ts';
import { audit, type Database, readSettings, updateSubmission } from '../../store/index.ts';
import { findSubmission, findTeam } from '../find.ts';

const mostPoints = 100;

function logRuling(database: Database, action: string, id: number, ruling: string, reason: string): void {
  if (reason.trim() === '') throw new UserError('Give a reason. It goes into the audit log.');
  const { team, problem, verdict } = findSubmission(database, id);
  const about = `"${findTeam(database, team).name}", ${problem}, ${verdict ? `judged ${verdict}` : 'not judged'}`;
  audit(database, action, `Submission ${id} (${about}): ${ruling}. Reason: ${reason}`);
}

/**
 * Sets a submission's verdict and points by hand, whatever later judgements find. A null verdict lifts that.
 * Returns what the host should be told.
 */
export function overrideResult(
  database: Database,
  {
    submission,
    verdict,
    points,
    reason,
  }: { submission: number; verdict: Verdict | null; points?: number; reason: string },
): string[] {
  if (points !== undefined && !(points >= 0 && points <= mostPoints)) {
    throw new UserError(
      `A problem gives 0 to ${mostPoints} points, before its weight. To make it worth more, raise the weight.`,
    );
  }
  const override = verdict && { verdict, points: points ?? (verdict === 'AC' ? 100 : 0), reason };
  return database.write(() => {
    const ruling = override ? `overridden to ${verdict} with ${override.points} points` : 'override lifted';
    logRuling(database, 'override', submission, ruling, reason);
    updateSubmission(database, submission, { override });
    const { team, at } = findSubmission(database, submission);
    const isOut = override && !findTeam(database, team).solver && isOutOfTime(readSettings(database).clock, at);
    return isOut ? [`Submission ${submission} is out of time, so no result of it counts until you admit it.`] : [];
  });
}

export function ignoreSubmission(
  database: Database,
  { submission, ignored, reason }: { submission: number; ignored: boolean; reason: string },
): void {
  database.write(() => {
    logRuling(
      database,
      'ignore',
      submission,
      ignored ? 'taken out of the standings' : 'put back in the standings',
      reason,
    );
    updateSubmission(database, submission, { ignored });
  });
}
