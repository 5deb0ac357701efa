import { UserError } from '../../../src-shared/errors.ts';
import { formatPoints } from '../../../src-shared/format.ts';
import type { Verdict } from '../../../src-shared/run.ts';
import { isOutOfTime } from '../../../src-shared/standings/clock.ts';
import { rules } from '../../../src-shared/standings/rules/index.ts';
import { audit, type Database, readResults, readSettings, readSetup, updateSubmission } from '../../store/index.ts';
import { findProblem, findSubmission, findTeam, playableProblem } from '../find.ts';

/** The most that a problem gives, before its weight. A scored package has a scale of its own. */
function mostPoints(database: Database, id: string): number {
  const stored = findProblem(database, id);
  if (rules[readSettings(database).rule].isAgainstField(stored)) return 100;
  // An import does not say what its scale is.
  if (stored.setup === null)
    return readResults(database).reduce((most, row) => Math.max(most, (row.problem === id && row.points) || 0), 100);
  return playableProblem(database, stored)?.fullPoints?.(readSetup(database, stored.setup).tests) ?? 100;
}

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
  return database.write(() => {
    const { team, problem, at } = findSubmission(database, submission);
    const most = mostPoints(database, problem);
    if (points !== undefined && points > most) {
      throw new UserError(
        `${problem} gives 0 to ${formatPoints(most)} points. To make it worth more, raise its weight.`,
      );
    }
    const override = verdict && { verdict, points: points ?? (verdict === 'AC' ? Math.min(100, most) : 0), reason };
    const ruling = override ? `overridden to ${verdict} with ${override.points} points` : 'override lifted';
    logRuling(database, 'override', submission, ruling, reason);
    updateSubmission(database, submission, { override });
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
