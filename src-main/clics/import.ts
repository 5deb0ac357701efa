import { basename, resolve } from 'node:path';
import type { Imported } from '../../src-shared/contract/clics.ts';
import { inNaturalOrder } from '../../src-shared/text.ts';
import type { Settings } from '../../src-shared/contract/contest-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { counted } from '../../src-shared/format.ts';
import { formatContestTime } from '../../src-shared/standings/clock.ts';
import type { TeamStatus } from '../../src-shared/standings/facts.ts';
import { rules } from '../../src-shared/standings/rules/index.ts';
import { fingerprintOf, Ledger, maxNameLength, oneLine, writeContest } from '../contest/index.ts';
import { keepUnlessInterrupted, unpackBundle } from '../platform/index.ts';
import type { Database } from '../store/index.ts';
import * as store from '../store/index.ts';
import { byId, type Described, type Item } from './model.ts';
import { writeOrigin } from './origin.ts';
import { judgementsBySubmission } from './outcomes.ts';
import { readSource, type Source } from './read/source.ts';

/** The first that is not blank, within the length of a name. */
function nameFrom(...names: (string | undefined)[]): string {
  const name = names.map((text) => oneLine(text ?? '')).find(Boolean) ?? '';
  return name.slice(0, maxNameLength).replace(/[\ud800-\udbff]$/, '');
}

export const organisationName = (organisation: Item<'organizations'> | undefined): string =>
  nameFrom(organisation?.name, organisation?.formal_name);

function startOf({ contest, state, submissions }: Described): number | null {
  const implied = submissions.flatMap(({ time, contest_time: since }) =>
    time === undefined || since === undefined ? [] : time - since,
  );
  const start = contest.start_time ?? state?.started ?? implied[0] ?? null;
  if (start !== null || submissions.length === 0) return start;
  throw new UserError('The contest has submissions, but does not say when it started. Give it a "start_time".');
}

/** To the ICPC Tools, `scoreboard-freeze` is when the freeze starts, and to PC² how long it is. No freeze is most of a contest. */
function freezeOf({ contest }: Described, warnings: string[]): number {
  const { duration, scoreboard_freeze_duration: length, scoreboard_freeze: either } = contest;
  if (length !== undefined || either === undefined) return Math.min(duration, length ?? 0);
  const freezeMs = Math.max(0, Math.min(either, duration - either));
  if (freezeMs > 0 && 2 * either !== duration) {
    warnings.push(
      `"scoreboard-freeze" may be a start or a length. The freeze was taken to be the last ${formatContestTime(freezeMs)}.`,
    );
  }
  return freezeMs;
}

function settingsOf({ described, warnings }: Source): Partial<Settings> {
  const { contest, state } = described;
  const lengthMs = contest.duration;
  const freezeMs = freezeOf(described, warnings);
  return {
    name: nameFrom(contest.formal_name, contest.name, contest.id) || undefined,
    rule: contest.scoreboard_type === 'score' ? 'points' : 'icpc',
    penaltyMinutes: contest.penalty_time,
    clock: { start: startOf(described), lengthMs, freezeMs, pauses: [], thawed: state?.thawed !== undefined },
  };
}

function writeProblems(database: Database, { problems }: Described): void {
  const ordered = problems.toSorted(
    (a, b) => (a.ordinal ?? 0) - (b.ordinal ?? 0) || inNaturalOrder(a.label ?? '', b.label ?? ''),
  );
  const unjudgeable = { setup: null, game: null, source: null, unit: 'points', againstField: false };
  for (const { id, name, label } of ordered) {
    const names = { title: nameFrom(name, label, id), label: nameFrom(label) || undefined };
    store.writeProblem(database, { id, ...names, weight: 1, better: 'higher', ...unjudgeable });
  }
}

/** Only the teams of the main scoreboard are ranked: those of its group, or else those of the lowest sort order. */
function statusesOf({ described, warnings }: Source): Map<string, TeamStatus> {
  const groups = byId(described.groups);
  const main = described.contest.main_scoreboard_group_id;
  const teams = described.teams.map(({ id, hidden, group_ids: own = [] }) => ({
    id,
    own,
    hidden: hidden || (own.length > 0 && own.every((group) => groups.get(group)?.hidden)),
    orders: own.flatMap((group) => groups.get(group)?.sortorder ?? []),
  }));
  const first = teams
    .flatMap(({ hidden, orders }) => (hidden ? [] : orders))
    .reduce((a, b) => Math.min(a, b), Infinity);
  const statuses = teams.map(({ id, own, hidden, orders }): [string, TeamStatus] => {
    const ranked = main === undefined ? orders.length === 0 || orders.includes(first) : own.includes(main);
    return [id, hidden ? 'hidden' : ranked ? 'ranked' : 'unranked'];
  });
  const apart = main === undefined ? statuses.filter(([, status]) => status === 'unranked').length : 0;
  if (apart > 0) warnings.push(`Left ${counted(apart, 'team')} unranked, whose group has a later "sortorder".`);
  return new Map(statuses);
}

function writeTeams(database: Database, source: Source): void {
  const { described } = source;
  const [groups, organisations] = [byId(described.groups), byId(described.organizations)];
  const statuses = statusesOf(source);
  for (const id of new Set([...groups.keys(), ...described.teams.flatMap((team) => team.group_ids ?? [])])) {
    store.writeGroup(database, { id, name: nameFrom(groups.get(id)?.name, id) });
  }
  for (const { id, name, display_name: shown, organization_id: organisation = '', ...team } of described.teams) {
    store.writeTeam(database, {
      id,
      name: nameFrom(shown, name, id),
      organisation: organisationName(organisations.get(organisation)),
      groups: [...new Set(team.group_ids)],
      status: statuses.get(id) ?? 'ranked',
      solver: false,
    });
  }
}

/** Returns how many it took. */
function writeSubmissions(database: Database, { described, programs, warnings }: Source): number {
  const [teams, problems] = [byId(described.teams), byId(described.problems)];
  const judgements = judgementsBySubmission(described, warnings);
  const start = startOf(described) ?? 0;
  const lost: string[] = [];
  const taken = described.submissions.flatMap(({ id, team_id: team = '', problem_id: problem, ...rest }) => {
    // Contest time leaves out what the jury took off the clock, so it decides.
    const at = rest.contest_time === undefined ? rest.time : start + rest.contest_time;
    if (at === undefined) throw new UserError(`Submission ${id} has no time. Give it a "contest_time".`);
    if (teams.has(team) && problems.has(problem)) return { id, team, problem, at, language: rest.language_id };
    lost.push(`submission ${id} names ${teams.has(team) ? `the problem "${problem}"` : `the team "${team}"`}`);
    return [];
  });
  taken.sort((a, b) => a.at - b.at || inNaturalOrder(a.id, b.id));
  const blobs = new store.StoredBlobs(database);
  for (const { id, ...submission } of taken) {
    const program = programs.refs.get(id);
    const bundle = program && programs.blobs.get(program.hash);
    if (bundle) blobs.put(bundle);
    const fingerprint = bundle && fingerprintOf(unpackBundle(bundle));
    const stored = store.insertSubmission(database, { ...submission, program, fingerprint });
    for (const { outcome, at } of judgements.get(id) ?? []) {
      store.recordJudgement(database, stored, outcome, at ?? submission.at);
    }
  }
  if (lost.length > 0) {
    warnings.push(`Left out ${counted(lost.length, 'submission')} whose team or problem is not there: ${lost[0]}.`);
  }
  const unjudged = taken.filter(({ id }) => !judgements.has(id)).length;
  if (unjudged > 0) warnings.push(`No judgement came for ${counted(unjudged, 'submission')}, shown as pending.`);
  return taken.length;
}

/** Where the source has a scoreboard of its own, says if ours gives any team another score. */
function disagreement(database: Database, { scoreboard }: Described): string[] {
  if (!scoreboard) return [];
  const { rule, rows } = new Ledger(database).board().standings({});
  const theirs = new Map(scoreboard.rows.map((row) => [row.team_id, row.score]));
  const differing = rows.filter(({ id, score, penalty }) => {
    const { num_solved: solved = score, total_time: time = penalty, score: points = score } = theirs.get(id) ?? {};
    return rules[rule].passFail ? solved !== score || time !== penalty : Math.abs(points - score) > 0.005;
  });
  if (differing.length === 0) return [];
  const who = `${counted(differing.length, 'team')}, such as "${differing[0].team}"`;
  return [`The source's own scoreboard differs for ${who}. These standings come from submissions and judgements.`];
}

/** Makes a new contest from a CLICS package or event feed: all of it, or no file at all. */
export async function importContest(file: string, from: string, signal?: AbortSignal): Promise<Imported> {
  store.expectNoFile(file);
  const source = await readSource(from, signal);
  const { described, warnings } = source;
  if (described.problems.length === 0) throw new UserError(`${from} lists no problems, and a contest needs one.`);
  signal?.throwIfAborted();
  let submissions = 0;
  const path = writeContest(file, settingsOf(source), (database) => {
    writeProblems(database, described);
    writeTeams(database, source);
    submissions = writeSubmissions(database, source);
    writeOrigin(database, described);
    warnings.push(...disagreement(database, described));
    for (const text of [`Imported from ${basename(resolve(from))}.`, ...warnings])
      store.audit(database, 'import', text);
  });
  await keepUnlessInterrupted(path);
  return { file: path, problems: described.problems.length, teams: described.teams.length, submissions, warnings };
}
