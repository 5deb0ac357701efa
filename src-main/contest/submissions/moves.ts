// Putting submissions where they belong: with another team, at another problem, or at another time.
import type { Consequences, Move, Uncounted } from '../../../src-shared/contract/contest-changes.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { counted } from '../../../src-shared/format.ts';
import { isOutOfTime, momentOf, phaseAt } from '../../../src-shared/standings/clock.ts';
import type { Team } from '../../../src-shared/standings/facts.ts';
import type { Database, SubmissionRow } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { keepingSecrets } from '../changes/secrets.ts';
import { findProblem, findSubmission, findTeam } from '../find.ts';

function realTeam(database: Database, id: string): Team {
  const team = findTeam(database, id);
  if (!team.solver) return team;
  throw new UserError(`${team.name} is a bundled solver, and plays only with its own programs, from the first moment.`);
}

/** What was found or ruled for the old problem says nothing about the new one. */
function judgeAfresh(
  database: Database,
  { id, program, judgement }: SubmissionRow,
  problem: store.StoredProblem,
): void {
  if (program === null || problem.setup === null) {
    throw new UserError(
      `Submission ${id} cannot be judged for ${problem.id}: the import lacks its program or the tests.`,
    );
  }
  const withSamples = judgement !== null && !!store.readJudgement(database, judgement)?.withSamples;
  store.deleteJudgements(database, id);
  store.updateSubmission(database, id, { override: null });
  store.enqueue(database, id, { withSamples });
}

export function moveSubmission(database: Database, move: Move, force = false): Consequences {
  return keepingSecrets(database, force, () => {
    const row = findSubmission(database, move.submission);
    const [owner, team] = [realTeam(database, row.team), realTeam(database, move.team ?? row.team)];
    const problem = findProblem(database, move.problem ?? row.problem);
    const { at = row.at } = move;
    const [changesHands, changesProblem] = [team.id !== owner.id, problem.id !== row.problem];
    const places = [
      changesHands && `to the team "${team.name}"`,
      changesProblem && `to the problem ${problem.id}`,
      at !== row.at && `to another time, dated ${new Date(at).toISOString()}`,
    ].filter(Boolean);
    if (places.length === 0)
      throw new UserError(`Submission ${row.id} is there already. Give another team, problem or time.`);
    store.placeSubmission(database, row.id, { team: team.id, problem: problem.id, at });
    if (changesProblem) judgeAfresh(database, row, problem);
    store.audit(
      database,
      'move',
      `Moved submission ${row.id} ("${owner.name}", ${row.problem}) ${places.join(' and ')}.`,
    );
    return [
      changesHands &&
        store.readCodes(database).has(team.id) &&
        `"${team.name}" can then read its source and result on the site.`,
      changesProblem &&
        `It is judged afresh for ${problem.id}${row.override ? ', without its override' : ''}, and is pending until then.`,
      isOutOfTime(store.readSettings(database).clock, at) && 'Its time is outside the contest, so it does not count.',
    ].filter((warning) => warning !== false);
  });
}

/** Dates one submission that is out of time, or else all early ones, at the nearest moment of the contest. */
export function admitSubmissions(database: Database, submission?: number, force = false): Consequences {
  return keepingSecrets(database, force, () => {
    const { clock } = store.readSettings(database);
    if (!clock) throw new UserError('This contest has no clock, so no submission is out of time.');
    const { start } = clock;
    if (start === null || phaseAt(clock, Date.now()) === 'before') {
      throw new UserError('The contest has not started. Start it, and then count them from its first moment.');
    }
    const ids = submission === undefined ? store.earlySubmissions(database, start) : [submission];
    if (ids.length === 0) throw new UserError('No submission came before the start.');
    let edge = 'first';
    for (const row of ids.map((id) => findSubmission(database, id))) {
      realTeam(database, row.team);
      if (!isOutOfTime(clock, row.at)) throw new UserError(`Submission ${row.id} was made within the contest already.`);
      if (row.at > start) edge = 'last';
      const at = row.at > start ? (momentOf(clock, clock.lengthMs - 1) ?? start) : start;
      store.placeSubmission(database, row.id, { ...row, at });
    }
    const what = ids.length === 1 ? `submission ${ids[0]}` : counted(ids.length, 'submission');
    store.audit(database, 'move', `Counted ${what} as made at the contest's ${edge} moment.`);
    return [];
  });
}

export function uncounted(database: Database): Uncounted {
  return database.read(() => {
    const { clock } = store.readSettings(database);
    return {
      early: clock ? store.earlySubmissions(database, clock.start).length : 0,
      cancelled: store.countSubmissions(database, { only: ['cancelled'] }),
    };
  });
}

/** The first team's submissions and questions go to the second, and the first is removed. */
export function mergeTeams(database: Database, id: string, intoId: string): Consequences {
  return database.write(() => {
    const [team, into] = [realTeam(database, id), realTeam(database, intoId)];
    if (team.id === into.id) throw new UserError(`"${team.name}" cannot be merged into itself. Choose another team.`);
    const hadCode = store.readCodes(database).has(team.id);
    const rows = store.listSubmissions(database, { team: team.id });
    for (const row of rows) store.placeSubmission(database, row.id, { ...row, team: into.id });
    store.passMessages(database, team.id, into.id);
    store.passChoices(database, team.id, into.id);
    store.deleteTeam(database, team.id);
    store.audit(
      database,
      'merge',
      `Merged "${team.name}", with ${counted(rows.length, 'submission')}, into "${into.name}".`,
    );
    const note = `The code of "${team.name}" stops working. Whoever has that of "${into.name}" sees the programs of both.`;
    return { warnings: hadCode ? [note] : [], dangers: [] };
  });
}
