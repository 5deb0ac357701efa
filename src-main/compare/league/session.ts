// One go at a league: it takes up the games that are kept, and keeps each new one the moment that it ends.
import { type LeagueRequest, maxGames } from '../../../src-shared/contract/league.ts';
import { counted } from '../../../src-shared/format.ts';
import * as plan from '../../../src-shared/league/schedule.ts';
import type { JoinAnswer, LeagueGame, LeagueSetup } from '../../../src-shared/league/types.ts';
import { smallLeague } from '../../../src-shared/ratings/index.ts';
import { hashOf } from '../../platform/index.ts';
import type { Leagues, StoredLeague } from '../../store/index.ts';
import { type GameOptions, isLasting, playGame } from '../games.ts';
import { fromAnywhere } from '../kept-request.ts';
import { type Player, type ProgramChoice, withFullPath } from '../players.ts';
import { Gate } from './gate.ts';
import type { Roster } from './roster.ts';
import type { Terms } from './terms.ts';

export interface Venue {
  request: LeagueRequest;
  terms: Terms;
  roster: Roster;
  store: Leagues;
  options: GameOptions;
}

/** So many games in a row with a judge error are the machine's or the referee's fault, and end the league. */
const mostUncounted = 24;

const otherFolder =
  'Files beside the referee have changed since some of these games were played. If the game is another for that, as with a new map or engine, start over; on the command line, with --fresh.';

export class Session {
  readonly id: number;
  /** The games that have ended, until they are handed on. */
  readonly ended: LeagueGame[];
  private readonly venue: Venue;
  private readonly schedule: plan.Schedule;
  private readonly gate: Gate;
  private readonly notes: string[] = [];
  private readonly fresh: boolean;
  private target: number;
  private finished: number;
  private uncounted = 0;
  /** After how many games those who joined will have caught up. */
  private evenAt = 0;
  private isAdmitting = false;
  private readonly asking: ReturnType<Leagues['takeJoins']> = [];
  private lastSeen: unknown[] = [];
  /** Whether it counts a game from before a change in the referee's folder. */
  private isMixed: boolean;

  constructor(venue: Venue, fresh: boolean) {
    const { request, terms, roster, store, options } = (this.venue = venue);
    const { seats } = terms;
    this.gate = new Gate(roster, terms, options);
    const same = store.find(terms.key, this.botsKey);
    if (store.list(terms.key).some(({ id, playing }) => playing && id === same?.id))
      this.notes.push('This league is being played elsewhere too, and both play the same games. Stop one of them.');
    for (let old; fresh && (old = store.find(terms.key, this.botsKey));) store.remove(old.id);
    const earlier = store.find(terms.key, this.botsKey);
    const own = earlier ? store.games(earlier.id) : [];
    this.fresh = earlier?.fresh ?? fresh;

    // The same request goes on to the target that it had, which those who joined may have raised.
    const isSame = earlier && (request.games === undefined || request.games === earlier.request.games);
    const asked = request.games ?? Math.min(maxGames, plan.usualGames(roster.ids.length, seats));
    this.target = isSame ? earlier.target : plan.inWholeMeetings(asked, seats);
    if (request.games !== undefined && request.games % seats !== 0)
      this.notes.push(
        `Every test is played from all ${seats} seats, so the ${counted(request.games, 'game is', 'games are')} rounded up to ${plan.inWholeMeetings(asked, seats)}.`,
      );

    // A round robin comes upon the games of other leagues by itself. A large league would choose other meetings.
    const inherits = !earlier && !fresh && roster.ids.length > smallLeague;
    const inherited = inherits ? plan.inherited(store.gamesUnder(terms.key), roster.ids, this.target, seats) : [];
    this.ended = earlier ? plan.earliest(own, this.target, seats) : inherited;
    if (own.length > this.ended.length)
      this.notes.push(
        `${counted(own.length - this.ended.length, 'further game')} of this league stay kept. Ask for ${own.length} to count them too.`,
      );
    if (earlier) this.noteForgotten(store.provisionalGames(earlier.id));
    if (!earlier && !fresh && this.wasOtherBefore())
      this.notes.push(
        'A program has changed since this league was last played. It is a new bot, and the games among the others are kept.',
      );
    const missing = earlier ? [] : this.leftOut();
    if (missing.length > 0)
      this.notes.push(
        `This league also had ${missing.join(', ')}. Those games are kept, and count once you add what is missing.`,
      );
    this.isMixed = this.ended.some(({ folder }) => folder !== this.folder);
    this.finished = this.ended.length;
    this.schedule = new plan.Schedule(seats, this.ended);
    this.id = store.save(earlier?.id ?? null, this.stored, inherited);
    this.hasChanged();
  }

  get isFailing(): boolean {
    return this.uncounted >= mostUncounted;
  }

  get isDone(): boolean {
    return this.finished >= this.target && !this.isAdmitting;
  }

  get setup(): LeagueSetup {
    const { roster, terms, options } = this.venue;
    const { id, title, warnings } = options.problem;
    return {
      ...{ id: this.id, problem: id, title, players: terms.seats, target: this.target },
      bots: roster.bots.map(({ id, program, label, args, flags, env }) => ({ id, program, label, args, flags, env })),
      programs: roster.bots.map(({ choice }) => choice),
      warnings: [...warnings, ...terms.warnings, ...this.notes, ...roster.warnings, ...this.gate.refusals.values()],
    };
  }

  /** Starts the next game. Null if there is none to start. */
  begin(): Promise<void> | null {
    const pairing = this.schedule.next(this.venue.roster.ids, this.target);
    return pairing && this.play(pairing);
  }

  /**
   * Starts to let in those who have asked to join, and new builds if it watches. Null if there are none, or if it is
   * still busy with others.
   */
  admit(): Promise<void> | null {
    const { request, roster, store } = this.venue;
    store.reclaim(this.id);
    if (this.isMixed) roster.warnings.add(otherFolder);
    // At once, or those who wait behind a slow compiler would think that no one plays the league.
    this.asking.push(...store.takeJoins(this.id));
    if (this.isAdmitting) return null;
    const [joins, builds] = [this.asking.splice(0), request.watch ? roster.rebuilt() : []];
    if (joins.length + builds.length === 0) return null;
    this.isAdmitting = true;
    return (async () => {
      for (const { join, programs } of joins) {
        const answers = [];
        for (const choice of programs) answers.push(await this.letIn(choice));
        store.answer(join, answers);
      }
      for (const { choice, player } of builds) await this.letIn(choice, player);
      this.isAdmitting = false;
    })();
  }

  /** True once after each change to the setup. */
  hasChanged(): boolean {
    const { roster } = this.venue;
    const now = [roster.bots, roster.warnings.size, [...this.gate.refusals.values()].join()];
    const before = this.lastSeen;
    this.lastSeen = now;
    return now.some((part, index) => part !== before[index]);
  }

  private async letIn(choice: ProgramChoice, built?: Player): Promise<JoinAnswer> {
    const { roster, store, terms } = this.venue;
    const before = roster.bots;
    const answer = await this.gate.admit(choice, built);
    if (answer.outcome === 'joined') {
      // However late it comes, a bot gets as many games as the others have had.
      this.evenAt = Math.max(this.evenAt, this.schedule.planned) * (1 + terms.seats / before.length);
      this.target = Math.max(this.target, plan.inWholeMeetings(Math.min(this.evenAt, maxGames), terms.seats));
    }
    if (roster.bots !== before) store.save(this.id, this.stored);
    return answer;
  }

  private async play(pairing: plan.Pairing): Promise<void> {
    const { store, roster, terms, options } = this.venue;
    let game = store.game(this.id, plan.gameName(pairing));
    if (!game) {
      const test = terms.testOf(pairing);
      const seats = pairing.players
        .flatMap((id) => roster.bots.filter((bot) => bot.id === id))
        .map(({ id, ref, label }) => ({ bot: id, ref: { ...ref, name: label } }));
      const played = await playGame(seats, test, options);
      game = { ...played, round: pairing.round, testHash: test.hash, folder: this.folder };
    }
    this.isMixed ||= game.folder !== this.folder;
    if (isLasting(game)) store.add(this.id, game);
    if (!this.isFailing) this.uncounted = game.players.some(({ verdict }) => verdict === 'JE') ? this.uncounted + 1 : 0;
    this.schedule.finish(pairing, game);
    this.finished++;
    this.ended.push(game);
  }

  private get folder(): string | undefined {
    return this.venue.options.problem.matches?.folder;
  }

  private get botsKey(): string {
    return hashOf(this.venue.roster.ids.sort().join());
  }

  private get stored(): StoredLeague {
    const { request, roster, terms } = this.venue;
    const programs = roster.bots.map(({ choice }) => withFullPath(choice));
    const { botsKey: bots, fresh, target } = this;
    return { terms: terms.key, bots, fresh, target, request: fromAnywhere({ ...request, programs, watch: false }) };
  }

  /** Or the count of games would fall, and the ratings perhaps change, for no reason that the user can see. */
  private noteForgotten(games: readonly LeagueGame[]): void {
    if (games.length === 0) return;
    const broken = new Set(
      games.flatMap(({ players }) => players.filter(({ verdict }) => verdict === 'CE').map(({ bot }) => bot)),
    );
    const labels = this.venue.roster.bots.filter(({ id }) => broken.has(id)).map(({ label }) => label);
    this.notes.push(
      `${labels.join(', ')} did not compile last time, so ${counted(games.length, 'game is', 'games are')} played anew, in case the compiler was at fault.`,
    );
  }

  /** The programs that an earlier league had after these, as it has once they have joined. */
  private leftOut(): string[] {
    const { programs } = this.stored.request;
    const longer = this.venue.store
      .list(this.venue.terms.key)
      .map(({ request }) => request.programs)
      .find((all) => JSON.stringify(all.slice(0, programs.length)) === JSON.stringify(programs));
    return longer?.slice(programs.length).map(({ program }) => program) ?? [];
  }

  private wasOtherBefore(): boolean {
    const text = JSON.stringify(this.stored.request);
    return this.venue.store.list(this.venue.terms.key).some(({ request }) => JSON.stringify(request) === text);
  }
}
