import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { UserError } from '../../../src-shared/errors.ts';
import { bestSeat, outcomeAt } from '../../../src-shared/ratings/index.ts';
import { isOver } from '../../../src-shared/standings/clock.ts';
import type { View } from '../../../src-shared/standings/facts.ts';
import { isProvisional, type Row } from '../../../src-shared/standings/table.ts';
import type { TakeHome, TakeHomeRun, TakeHomeSubmission } from '../../../src-shared/take-home.ts';
import { makeFolder, packedForSharing, safeFileName, selfContainedPage, writeWhole } from '../../platform/index.ts';
import { hasSecretTests, markTestsShown, nameKey, readReplay } from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { findSubmission, findTeam } from '../find.ts';
import { gameReplay, gamesOutside, shownGame } from '../ladder/games.ts';
import type { Ledger } from '../ledger.ts';
import { hasOwnViewer } from '../setup/problems.ts';
import { submissionDetail, submissionList } from '../submissions/submissions.ts';

/** So that a page can be sent by mail, and opens on a phone. */
const maxReplayBytes = 15 * 1024 * 1024;

/** The judge's own failures name paths on the host. */
const told = (verdict: string | null, message: string): string =>
  verdict === 'JE' ? 'The judge failed, not the program.' : message;

/** A bot's games, each told as a run. They are numbered within the page, since the contest's own numbers count the hidden ones too. */
function gamesOf({ database }: Contest, ledger: Ledger, submission: number, matches: number[]): TakeHomeRun[] {
  const row = findSubmission(database, submission);
  const bot = ledger.resultOf(row)?.bot;
  if (!bot) return [];
  return gamesOutside(ledger, row.problem, bot.id).map(({ id, bots, ranks }) => {
    const { players, final } = shownGame(database, ledger, id, bot);
    const seat = bestSeat(bots, ranks ?? [], bot.id);
    const rivals = [...new Set(players.filter(({ team }) => team !== bot.team).map(({ label }) => label))];
    const outcome = ranks
      ? { wins: 'won', draws: 'drew', losses: 'lost' }[outcomeAt(bots, ranks, seat)]
      : 'not counted';
    const test = `${final ? 'Final' : 'Ladder'}: ${outcome} against ${rivals.join(', ')}`;
    const { verdict, message } = players[seat];
    return { id: -matches.push(id), test, verdict, cost: null, points: 0, message };
  });
}

function submissionsOf(contest: Contest, row: Row, view: View, matches: number[]): TakeHomeSubmission[] {
  const submissions = submissionList(contest, { team: row.id }).rows.map(({ id }): TakeHomeSubmission => {
    const { problem, program, time, verdict, points, override, message, tests, worstRun, putOff } = submissionDetail(
      contest,
      id,
      undefined,
      view,
    );
    const runs = tests
      .flatMap(({ run }) => run ?? [])
      .map(({ id, test, verdict, cost, points, message }) => ({
        id,
        test,
        verdict,
        cost,
        points,
        message: told(verdict, message),
      }));
    const games = contest.read((ledger) => gamesOf(contest, ledger, id, matches));
    // Which one counts is not settled while the freeze hides another.
    const counted = row.cells.some(
      (cell) => cell.submission === id && (view.frozenFrom === undefined || cell.pending === 0),
    );
    return {
      id,
      problem,
      program,
      time,
      verdict,
      points,
      counted,
      overridden: !!override,
      message: told(verdict, message),
      runs: [...games, ...runs],
      ...(putOff && { putOff: tests.length - runs.length }),
      worstRun: games.at(0)?.id ?? worstRun,
    };
  });
  const interest = ({ counted, runs }: TakeHomeSubmission): number =>
    counted ? 1 + Number(runs.length > 0) + Number(runs.some((run) => run.verdict !== 'AC')) : 0;
  return submissions.sort((a, b) => interest(b) - interest(a));
}

/** Each submission's most telling run first, and then the rest, as far as they fit. */
function replaysOf(
  submissions: TakeHomeSubmission[],
  read: (run: number) => Uint8Array | undefined,
): TakeHome['replays'] {
  const telling = submissions.flatMap(({ worstRun }) => worstRun ?? []);
  const runs = submissions.flatMap(({ runs }) => runs);
  // A replay repeats the message that `told` withholds.
  const withheld = new Set(runs.filter(({ verdict }) => verdict === 'JE').map(({ id }) => id));
  const replays: TakeHome['replays'] = {};
  let room = maxReplayBytes;
  for (const run of new Set([...telling, ...runs.map(({ id }) => id)])) {
    const data = !withheld.has(run) && read(run);
    if (!data || (data.length > room && run !== telling[0])) continue;
    replays[run] = Buffer.from(packedForSharing(data)).toString('base64');
    room -= data.length;
  }
  return replays;
}

/** Like the site, it tells a team its own results, and of the others' only what the public knows. */
export function takeHomeOf(contest: Contest, team: string): TakeHome {
  return contest.read((ledger) => {
    const { settings, problems, frozenFrom } = ledger;
    const { rows, problems: columns } = ledger.board({ frozenFrom }).standings({ hidden: true });
    const row = rows.find(({ id }) => id === team) as Row;
    const matches: number[] = [];
    const submissions = submissionsOf(contest, row, { frozenFrom }, matches);
    const { database } = contest;
    const read = (run: number): Uint8Array | undefined => {
      if (run > 0) return readReplay(database, run);
      const match = matches[-run - 1];
      return shownGame(database, ledger, match, { team }).hasReplay
        ? gameReplay(database, ledger, match, { team })
        : undefined;
    };
    return {
      contest: settings.name,
      team: row.team,
      rule: settings.rule,
      frozenFrom: frozenFrom ?? null,
      ...(columns.some(({ ladder }) => ladder && isProvisional(ladder)) && { provisional: true }),
      rank: row.rank,
      rankedTeams: rows.filter(({ rank }) => rank !== null).length,
      score: row.score,
      penalty: row.penalty,
      problems: [...problems.values()].map(({ id, title, unit }) => ({ id, title, unit })),
      submissions,
      replays: replaysOf(submissions, read),
    };
  });
}

/** Writes `<team>.html` for the team with this id, or for each but the bundled solvers. Returns their paths. */
export async function writeTakeHomePages(contest: Contest, folder: string, only?: string): Promise<string[]> {
  const { teams, settings } = contest.read((ledger) => ledger);
  if (!isOver(settings.clock, Date.now())) {
    const shows = hasSecretTests(contest.database) ? 'the secret tests in its replays' : 'how it finished';
    throw new UserError(`A team's page shows ${shows}, so it is made once the contest is over.`);
  }
  const wanted = only === undefined ? undefined : findTeam(contest.database, only).id;
  makeFolder(folder);
  const { database } = contest;
  if (!database.readOnly) database.write(() => markTestsShown(database));
  const taken = new Set<string>();
  const paths: string[] = [];
  for (const team of teams.values()) {
    // Every team takes its name, so that a page made alone has the name that it has among the others.
    let name = safeFileName(team.name);
    for (let copy = 2; taken.has(nameKey(name)); copy++) name = `${safeFileName(team.name)} ${copy}`;
    taken.add(nameKey(name));
    if (wanted === undefined ? team.solver : team.id !== wanted) continue;
    const path = join(folder, `${name}.html`);
    const title = `${team.name} · ${settings.name}`;
    const data = takeHomeOf(contest, team.id);
    const replayed = data.submissions.filter(({ runs }) => runs.some(({ id }) => id in data.replays));
    const hasViewer = hasOwnViewer(
      database,
      replayed.map(({ problem }) => problem),
    );
    writeWhole(path, selfContainedPage({ name: 'take-home', title, data, hasViewer }));
    paths.push(path);
    await breathe();
  }
  return paths;
}
