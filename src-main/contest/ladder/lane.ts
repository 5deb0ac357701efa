/*
 * The scheduler's lane for games between bots. Three kinds are planned:
 * - the ladder, from the public's view alone, a batch at a time. So in the freeze it goes on among the bots from before
 *   it, and no later bot changes who meets whom there, or how often.
 * - for each guest, which is a frozen or a hidden bot, games against that same line-up, which only its own team sees.
 * - once the contest is over, the final, among all the latest bots.
 */
import type { QueueState } from '../../../src-shared/contract/contest-types.ts';
import { phaseAt } from '../../../src-shared/standings/clock.ts';
import type { PlannedGame } from '../../../src-shared/standings/facts.ts';
import type { Ladder } from '../../../src-shared/standings/ladder/ladder.ts';
import { guestPlan, keyOf, ladderPlan } from '../../../src-shared/standings/ladder/plans.ts';
import type { Database, JudgeRow, MatchRow, NewMatch } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import { MatchKind } from '../../store/index.ts';
import type { Contest } from '../contest.ts';
import { type Claim, type Lane, type PlannedRun, unlessUnreadable } from '../judging/claims.ts';
import type { Ledger } from '../ledger.ts';
import { planMatch, voidOutcome } from './play.ts';

/** The final is queued in parts, so that a change of its line-up wastes few games. */
const finalBatch = 128;

const noPlan = { circumstances: '', wanted: [] as NewMatch[], unwanted: [] as number[] };

const idsOf = (bots: { id: number }[]): number[] => bots.map(({ id }) => id);

/** The games that are wanted now, and are not in the file yet. */
function wantedMatches(database: Database, ledger: Ledger, isFinalAsked: boolean): NewMatch[] {
  const { clock } = ledger.settings;
  const { frozenFrom } = ledger;
  const waiting = store.waitingMatches(database);
  return [...ledger.problems.values()].flatMap(({ id: problem, setup, ladder: terms }) => {
    if (!terms || setup === null) return [];
    const queued = (kind: number): (typeof waiting)[number] | undefined =>
      waiting.find((other) => other.problem === problem && other.kind === kind);
    const missing = (kind: number, games: PlannedGame[]): NewMatch[] => {
      const lengthMs = kind === MatchKind.final ? (clock?.lengthMs ?? null) : null;
      return games
        .map((game) => ({ ...game, key: `${setup}/${lengthMs ?? ''}/${keyOf(game)}`, problem, setup, kind, lengthMs }))
        .filter(({ key }) => !store.hasMatch(database, key));
    };
    const jury = ledger.board().ladderOf(problem) as Ladder;
    const open = ledger.board({ frozenFrom }).ladderOf(problem) as Ladder;
    const isFinal = clock ? phaseAt(clock, Date.now()) === 'ended' : isFinalAsked || 'total' in jury.progress;

    // While the freeze holds, the ladder is all that the public has.
    const rests = queued(MatchKind.ladder) || (isFinal && frozenFrom === undefined);
    const frozen = isFinal ? [] : jury.lineUp.filter(({ id }) => !open.bots.has(id));
    const visits = [...frozen, ...jury.guests].flatMap(({ id, team }) =>
      guestPlan(terms, id, idsOf(open.lineUp.filter((bot) => bot.team.id !== team.id))),
    );
    const underWay = queued(MatchKind.final);
    const final = isFinal && !underWay?.unclaimed ? jury.final.left.slice(0, finalBatch + (underWay?.count ?? 0)) : [];
    return [
      ...missing(MatchKind.ladder, rests ? [] : ladderPlan(terms, idsOf(open.lineUp), open.games)),
      ...missing(MatchKind.guest, visits),
      ...missing(MatchKind.final, final),
    ];
  });
}

/** The games in the queue that no one waits for any more: a bot was replaced, or the contest went on after its final began. */
function unwantedMatches(database: Database, ledger: Ledger): number[] {
  return [...ledger.problems.keys()].flatMap((problem) => {
    const [jury, open] = [{}, { frozenFrom: ledger.frozenFrom }].map((view) => ledger.board(view).ladderOf(problem));
    if (!jury || !open) return [];
    const bots = idsOf([...jury.lineUp, ...jury.guests, ...open.lineUp]);
    return store.outdatedMatches(database, problem, bots, ledger.settings.clock?.lengthMs ?? null);
  });
}

/** In the freeze, a ladder with too few bots from before it for every team to have an opponent. */
function strandedLadder(ledger: Ledger): string | undefined {
  const { frozenFrom, settings } = ledger;
  if (phaseAt(settings.clock, Date.now()) === 'ended' || !ledger.isFrozenAt(Date.now())) return undefined;
  return [...ledger.problems.keys()].find((id) => {
    const lineUp = ledger.board({ frozenFrom }).ladderOf(id)?.lineUp;
    return lineUp && lineUp.length < 2 && !lineUp[0]?.team.solver;
  });
}

export function gamesState(database: Database, ledger: Ledger): NonNullable<QueueState['games']> {
  const waiting = store.waitingMatches(database);
  const hasEnded = phaseAt(ledger.settings.clock, Date.now()) === 'ended';
  let left = 0;
  for (const { id } of ledger.problems.values()) {
    const ladder = ledger.board().ladderOf(id);
    const isCounted = ladder !== undefined && (hasEnded || 'total' in ladder.progress);
    if (isCounted) left += ladder.final.left.length;
    for (const { problem, kind, count } of waiting)
      if (problem === id && !(isCounted && kind === MatchKind.final)) left += count;
  }
  const voided = store.voidMatches(database);
  const stranded = strandedLadder(ledger);
  return { left, voided: voided.length, cause: voided.at(-1)?.message ?? '', ...(stranded && { stranded }) };
}

export class MatchLane implements Lane {
  private readonly contest: Contest;
  private readonly database: Database;
  /** The newest submission when the final was last asked for. A later one takes a contest without a clock back to its ladder. */
  private finalAskedAt: number | null = null;
  private plan = noPlan;

  constructor(contest: Contest) {
    this.contest = contest;
    this.database = contest.database;
  }

  askForFinal(): void {
    this.finalAskedAt = store.lastSubmissionId(this.database);
  }

  width(slots: number, spareSlots: number): number {
    return Math.max(1, slots - spareSlots);
  }

  isBusy(): boolean {
    if (this.database.readOnly) return false;
    return store.waitingMatches(this.database).length > 0 || this.planned().wanted.length > 0;
  }

  unclaimed(): object | undefined {
    return this.database.readOnly || store.nextMatch(this.database) === undefined ? undefined : {};
  }

  settling(): (() => void) | undefined {
    const { wanted, unwanted } = this.database.readOnly ? noPlan : this.planned();
    if (wanted.length + unwanted.length === 0) return undefined;
    return () => {
      for (const id of unwanted) store.deleteMatch(this.database, id);
      store.insertMatches(this.database, wanted);
    };
  }

  claim(judge: JudgeRow): Claim | undefined {
    const { database } = this;
    const id = store.nextMatch(database);
    if (id === undefined) return undefined;
    store.claimMatch(database, id, judge);
    const match = store.readMatch(database, id) as MatchRow;
    return unlessUnreadable(
      () => {
        const play = planMatch(database, match);
        if (!play) return void store.deleteMatch(database, id);
        const claim = {
          hasNext: true,
          next(): PlannedRun {
            claim.hasNext = false;
            return async (executor, signal) => {
              const { outcome, replay } = await play(executor, signal);
              return () => {
                store.finishMatch(database, id, outcome, replay);
                store.trimReplays(database, store.readSettings(database).replayBudgetMb);
              };
            };
          },
          isHeld: () => store.holderOfMatch(database, id) === judge.id,
        };
        return claim;
      },
      (cause) => store.finishMatch(database, id, voidOutcome(match, `It cannot be played here: ${cause}`), null),
    );
  }

  private planned(): typeof noPlan {
    const { database } = this;
    return this.contest.read((ledger) => {
      if (!ledger.hasLadder) return noPlan;
      const isAsked = this.finalAskedAt === store.lastSubmissionId(database);
      const circumstances = [database.revision(), phaseAt(ledger.settings.clock, Date.now()), isAsked].join();
      if (circumstances !== this.plan.circumstances)
        this.plan = {
          circumstances,
          wanted: wantedMatches(database, ledger, isAsked),
          unwanted: unwantedMatches(database, ledger),
        };
      return this.plan;
    });
  }
}
