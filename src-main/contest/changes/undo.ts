import type { Consequences } from '../../../src-shared/contract/contest-changes.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { headlineOf, plainWords } from '../../../src-shared/log-words.ts';
import type { Database, Obstacle, StoredChange } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { reconsiderPutOff } from '../judging/sufficiency.ts';
import { keepingSecrets } from './secrets.ts';

const inWords = (change: StoredChange): string =>
  plainWords(headlineOf(change.entries), (at) => new Date(at).toLocaleString('sv'));

function findChange(database: Database, entry: number): StoredChange {
  const id = store.changeOfEntry(database, entry);
  if (id !== undefined) return store.readChange(database, id);
  throw new UserError(
    `Entry ${entry} of the log is no change that can be undone. What teams did, a new code, and what an older Tiltyard did all stay.`,
  );
}

function explained(database: Database, obstacle: Obstacle): string {
  if (obstacle.kind === 'dependants') {
    const { submissions, questions } = obstacle;
    const lost = [
      submissions > 0 && counted(submissions, 'submission'),
      questions > 0 && counted(questions, 'question'),
    ];
    return `That would delete ${lost.filter(Boolean).join(' and ')} that came later. Move or merge them first, or leave it.`;
  }
  if (obstacle.by === undefined) return 'What it touched has since been changed, judged or removed.';
  return `A later change rests on it. Undo that first: ${inWords(store.readChange(database, obstacle.by))}`;
}

/** The rules that the tables do not hold by themselves, and that an undo out of turn could break. */
function brokenRule(database: Database, namesakesBefore: string[]): string | undefined {
  if (store.readProblems(database).length === 0) return 'The contest would have no problem left.';
  const twice = store.sharedTeamNames(database).find((name) => !namesakesBefore.includes(name));
  return twice && `Two teams would be called "${store.teamsByName(database, twice)[0].name}". Rename the other first.`;
}

function reverse(database: Database, change: StoredChange): void {
  const groups = new Map(store.readGroups(database).map(({ id, name }) => [id, name]));
  const namesakes = store.sharedTeamNames(database);
  const obstacle = store.reverseChange(database, change.id, () => {
    // A group goes with the change that made it, unless other teams have joined it since.
    const left = new Set(store.readGroups(database).map(({ id }) => id));
    for (const id of new Set(store.readTeams(database).flatMap((team) => team.groups))) {
      if (!left.has(id)) store.writeGroup(database, { id, name: groups.get(id) ?? id });
    }
  });
  const cause = obstacle ? explained(database, obstacle) : brokenRule(database, namesakes);
  if (cause) throw new UserError(`This cannot be ${change.undone ? 'redone' : 'undone'}: ${inWords(change)}\n${cause}`);
  const { action, text } = headlineOf(change.entries);
  store.audit(database, 'undo', `${change.undone ? 'Redid' : 'Undid'} change ${change.id} (${action}): ${text}`);
}

/** Undoes or redoes, in this order, the changes that these entries of the log are part of: all of them, or none. */
export function reverseChanges(
  database: Database,
  way: 'undo' | 'redo',
  entries: number[],
  force = false,
): Consequences {
  return keepingSecrets(database, force, () => {
    const before = store.countSubmissions(database);
    const stale = store.countSubmissions(database, { only: ['stale'] });
    for (const entry of entries) {
      const change = findChange(database, entry);
      if (change.undone !== (way === 'redo')) {
        throw new UserError(`This is ${change.undone ? 'undone already' : 'not undone'}: ${inWords(change)}`);
      }
      reverse(database, change);
    }
    const removed = before - store.countSubmissions(database);
    const staled = store.countSubmissions(database, { only: ['stale'] }) - stale;
    return [
      ...reconsiderPutOff(database),
      removed > 0 && `It takes ${counted(removed, 'submission')} that the host added out of the contest.`,
      staled > 0 && `It leaves ${counted(staled, 'result')} stale, for a rejudge.`,
    ].filter((warning) => warning !== false);
  });
}

/** The host's latest changes that are in force, newest first. */
export function lastChanges(database: Database, count: number): number[] {
  const ids = store.changeIds(database, count, false);
  if (ids.length === count) return ids;
  throw new UserError(
    ids.length === 0 ? 'There is nothing to undo.' : `Only ${counted(ids.length, 'change')} can be undone.`,
  );
}
