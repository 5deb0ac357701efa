// The two lanes of judgements: those that wait for a result, and those that have one and lack tests that were put off.
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { type Lane, unlessUnreadable } from './claims.ts';
import { unplayedFinding } from './finding.ts';
import { JudgementClaim } from './judgement.ts';
import { repeatsAmong, settleRepeats } from './repeats.ts';

const width: Lane['width'] = (slots, spareSlots) => Math.max(1, slots - spareSlots);

/** Submissions and rejudges, in the order of the queue. */
export function judgementLane(database: Database): Lane {
  let lookedAt = 0;
  return {
    width,
    isBusy: () => store.countWaiting(database) > 0,
    unclaimed() {
      const id = store.nextInQueue(database);
      return id === undefined ? undefined : { isRejudge: !!store.readJudgement(database, id)?.lane };
    },
    settling() {
      const [from, to] = [lookedAt + 1, store.lastJudgementId(database)];
      lookedAt = to;
      if (from > to || repeatsAmong(database, from, to).length === 0) return undefined;
      return () => settleRepeats(database, from, to);
    },
    claim(judge) {
      // Its original may have been waiting too when it came in.
      if (settleRepeats(database, store.nextInQueue(database) ?? 0)) return undefined;
      const judgement = store.claimNext(database, judge);
      if (!judgement) return undefined;
      return unlessUnreadable(
        () => new JudgementClaim(database, judgement),
        (cause) =>
          store.finishJudgement(database, judgement.id, unplayedFinding('JE', `It cannot be judged here: ${cause}`)),
      );
    },
  };
}

export function putOffLane(database: Database): Lane {
  return {
    width,
    isBusy: () => !database.readOnly && store.countPutOff(database) > 0,
    unclaimed: () => (database.readOnly || store.nextPutOff(database) === undefined ? undefined : {}),
    claim(judge) {
      const judgement = store.claimPutOff(database, judge);
      if (!judgement) return undefined;
      return unlessUnreadable(
        () => new JudgementClaim(database, judgement),
        () => store.endPutOff(database, judgement, 'The tests that were put off cannot be played here.'),
      );
    },
  };
}
