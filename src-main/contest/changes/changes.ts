import type { ChangePreview, Consequences, HostChange } from '../../../src-shared/contract/contest-changes.ts';
import { rankChanges } from '../../../src-shared/standings/differences.ts';
import type { Standings } from '../../../src-shared/standings/table.ts';
import type { Database } from '../../store/index.ts';
import { cancelJudging } from '../judging/queue.ts';
import { ignoreSubmission, overrideResult } from '../judging/rulings.ts';
import { Ledger } from '../ledger.ts';
import { changeClock, previewClock } from '../setup/clock.ts';
import { removeProblem, updateProblem } from '../setup/problems.ts';
import { updateSettings } from '../setup/settings.ts';
import { removeTeam, updateTeam } from '../setup/teams.ts';
import { admitSubmissions, mergeTeams, moveSubmission } from '../submissions/moves.ts';
import { reverseChanges } from './undo.ts';

/** One that gives a secret away takes `force`. */
export function makeChange(database: Database, change: HostChange, force = false): Consequences {
  switch (change.kind) {
    case 'move':
      return moveSubmission(database, change, force);
    case 'admit':
      return admitSubmissions(database, change.submission, force);
    case 'merge':
      return mergeTeams(database, change.team, change.into);
    case 'undo':
    case 'redo':
      return reverseChanges(database, change.kind, change.entries, force);
    case 'clock':
      return database.write(() => ({
        dangers: previewClock(database, change.change).dangers,
        warnings: changeClock(database, change.change, force),
      }));
    case 'override':
      return { warnings: overrideResult(database, change), dangers: [] };
    case 'settings':
      return { warnings: updateSettings(database, change), dangers: [] };
    case 'ignore':
      ignoreSubmission(database, change);
      break;
    case 'problem':
      updateProblem(database, change.problem, change);
      break;
    case 'remove problem':
      removeProblem(database, change.problem);
      break;
    case 'team':
      updateTeam(database, change.team, change);
      break;
    case 'remove team':
      removeTeam(database, change.team);
      break;
    case 'cancel':
      cancelJudging(database, change.submission);
  }
  return { warnings: [], dangers: [] };
}

/** Makes the change, ranks, and rolls it back. So a preview cannot differ from what it is a preview of. */
export function previewChange(database: Database, change: HostChange): ChangePreview {
  const standings = (): Standings => new Ledger(database).board().standings({ hidden: true });
  return database.rehearse(() => {
    const before = standings();
    const consequences = makeChange(database, change, true);
    return { ...consequences, ranks: rankChanges(before, standings()) };
  });
}
