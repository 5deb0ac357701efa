import { type Crash, CyclesMatch } from '../../../src-shared/games/cycles/rules.ts';
import type { CyclesTest } from '../../../src-shared/games/cycles/test.ts';
import { isFault } from '../../../src-shared/ratings/game.ts';
import { namesOf, playersOf } from '../../../src-shared/replay/players.ts';
import { Entry } from '../../../src-shared/replay/replay.ts';
import type { Verdict } from '../../../src-shared/run.ts';
import { never, silentTable } from '../rerun.ts';
import type { Recording, Scene } from '../viewer.ts';
import { type Ground, groundOf } from './ground.ts';

export const Kind = { none: 0, move: 1, crash: 2 } as const;

export interface Ride {
  name: string;
  verdict: Verdict;
  /** Its cell after each round that it lived through, from its start. */
  cells: number[];
  /** The round in which it went out, or Infinity; how; and by which move. */
  outIn: number;
  crash: Crash | null;
  lastMove: number;
}

/** A whole game, by rounds. "After round 0" is the start. */
export class CyclesTrace {
  readonly test: CyclesTest;
  readonly rides: Ride[];
  /** How many rounds were played to their end. */
  readonly rounds: number;
  readonly over: boolean;
  /** The seats that rank first, once it is over. */
  readonly winners: number[];
  /** Each seat's ground after each round. */
  readonly counts: number[][];
  /** The round in which the winner took the lead in ground for good. Null for a draw, or a lead from the start. */
  readonly turnedIn: number | null;
  /** The step that ends each round. */
  readonly stepOf = [0];
  /** At each step: the rounds that are over, and the share of the present one's moves that are made. */
  readonly times: Float64Array;
  readonly kindOf: Uint8Array;
  /** The round in which each cell was entered. */
  readonly riddenIn: Uint32Array;
  private latest: { round: number; ground: Ground } | null = null;

  constructor(test: CyclesTest, recording: Recording) {
    const { header, steps } = recording;
    const [names, players] = [namesOf(header), playersOf(header)];
    this.test = test;
    this.times = new Float64Array(steps.last + 1);
    this.kindOf = new Uint8Array(steps.last + 1);
    this.riddenIn = new Uint32Array(test.walls.length).fill(never);
    this.rides = test.starts.map((cell, seat) => {
      this.riddenIn[cell] = 0;
      const [name, verdict] = [names[seat] ?? `Seat ${seat}`, players[seat]?.result.verdict ?? 'AC'];
      return { name, verdict, cells: [cell], outIn: Infinity, crash: null, lastMove: -1 };
    });

    const match = this.play(recording);
    this.rounds = this.stepOf.length - 1;
    this.over = match.outcome !== null;
    this.winners = this.over ? [...this.rides.keys()].filter((seat) => match.rankOf(seat) === 1) : [];
    this.counts = this.stepOf.map((_, round) => this.groundAfter(round).counts);
    this.turnedIn = this.findTurn();
  }

  /** It runs on between steps while the replay plays. */
  timeAt({ step, phase = 0 }: Pick<Scene, 'step' | 'phase'>): number {
    return this.times[step] + phase * ((this.times[step + 1] ?? this.times[step]) - this.times[step]);
  }

  roundsBy(step: number): number {
    return Math.floor(this.times[step]);
  }

  /** The round whose ground is on show. The last picture keeps it as it was fought over. */
  foughtIn(round: number): number {
    return this.over ? Math.min(round, this.rounds - 1) : round;
  }

  groundAfter(round: number): Ground {
    if (this.latest?.round === round) return this.latest.ground;
    const { test, riddenIn } = this;
    const heads = this.rides.map(({ cells }) => cells[round] ?? -1);
    const ground = groundOf(test, (cell) => !test.walls[cell] && riddenIn[cell] > round, heads);
    this.latest = { round, ground };
    return ground;
  }

  private play({ dialogue, steps }: Recording): CyclesMatch {
    const { kinds, agents, text, offsets } = dialogue;
    const match = new CyclesMatch(this.test, silentTable);
    const moveSteps = this.rides.map(() => 0);
    const takeRound = (step: number): void => {
      const round = this.stepOf.length;
      if (match.outcome ? match.round < round : match.round <= round) return;
      this.stepOf.push(step);
      match.riders.forEach(({ cell, move, outIn, crash }, seat) => {
        const ride = this.rides[seat];
        if (outIn === round) Object.assign(ride, { outIn, crash, lastMove: move });
        if (outIn === round && crash !== 'fault') this.kindOf[moveSteps[seat]] = Kind.crash;
        if (crash) return;
        ride.cells.push(cell);
        this.riddenIn[cell] = round;
      });
    };
    // A crash or an overrun leaves no line. It shows in that the next line is another's, or that there is none.
    // After the judge's own fault, the game just breaks off.
    const hasFailed = (step: number): boolean =>
      step < steps.last ? agents[steps.commands[step + 1]] !== match.turn : isFault(this.rides[match.turn]);

    for (let step = 0; step <= steps.last; step++) {
      const [entry, seat, round] = [steps.commands[step], match.turn, match.round];
      if (step > 0 && !match.outcome) {
        if (kinds[entry] === Entry.exit) match.exit();
        else match.command(text, offsets[entry], offsets[entry + 1]);
        const passed = match.outcome || match.turn !== seat || match.round !== round;
        if (passed && match.riders[seat].crash !== 'fault') this.kindOf[(moveSteps[seat] = step)] = Kind.move;
        takeRound(step);
      }
      while (!match.outcome && hasFailed(step)) {
        match.forfeit(match.turn);
        takeRound(step);
      }
      const riding = this.rides.flatMap(({ outIn }, seat) => (outIn === Infinity ? seat : []));
      this.times[step] = this.stepOf.length - 1 + (match.outcome ? 0 : riding.indexOf(match.turn) / riding.length);
    }
    return match;
  }

  private findTurn(): number | null {
    if (this.winners.length !== 1) return null;
    const [winner] = this.winners;
    const behind = this.counts.findLastIndex(
      (counts, round) =>
        round < this.rounds &&
        counts.some((count, seat) => seat !== winner && this.rides[seat].outIn > round && count >= counts[winner]),
    );
    return behind < 0 ? null : behind + 1;
  }
}
