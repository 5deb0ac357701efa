import type { Walk } from '../../../src-shared/games/maze/path.ts';
import { MazeMatch } from '../../../src-shared/games/maze/rules.ts';
import type { MazeTest } from '../../../src-shared/games/maze/test.ts';
import { countUpTo } from '../../../src-shared/replay/steps.ts';
import { never, rerun, silentTable, stepsOfKind } from '../rerun.ts';
import type { Recording } from '../viewer.ts';
import { Discoveries } from './discoveries.ts';

/** `repeat` is a question about a cell that some agent has asked before. */
export const Kind = { none: 0, ask: 1, repeat: 2, send: 3, receive: 4, poll: 5, claim: 6, halt: 7 } as const;

export class MazeTrace {
  readonly test: MazeTest;
  readonly kindOf: Uint8Array;
  /** Each step's turn: K · (round − 1) + agent + 1. A blank line has the turn of the step before. */
  readonly turns: Uint32Array;
  /** The cell of a question, or the round in which a received message was sent. */
  readonly subjects: Uint32Array;
  /** The other end of a message. */
  readonly peers: Uint8Array;
  readonly haltedAt: Uint32Array;
  readonly claim: (Walk & { step: number }) | null = null;
  private readonly byAll: Discoveries;
  private byOne: { agent: number; discoveries: Discoveries } | null = null;
  private readonly stepsByKind = new Map<number, Uint32Array>();

  constructor(test: MazeTest, recording: Recording) {
    const length = recording.steps.last + 1;
    this.test = test;
    this.kindOf = new Uint8Array(length);
    this.turns = new Uint32Array(length);
    this.subjects = new Uint32Array(length);
    this.peers = new Uint8Array(length);
    this.haltedAt = new Uint32Array(test.agents).fill(never);
    this.byAll = new Discoveries(test);
    const match = new MazeMatch(test, silentTable);
    const { move } = match;
    let played = 0;
    rerun(match, recording, (step) => {
      let kind: number = Kind[move.kind];
      if (kind === Kind.ask && !this.byAll.ask(move.cell, step, move.agent)) kind = Kind.repeat;
      if (kind === Kind.halt) this.haltedAt[move.agent] = step;
      this.kindOf[step] = kind;
      const blank = kind === Kind.none && !match.outcome;
      this.turns[step] = blank ? this.turns[step - 1] : test.agents * (move.round - 1) + move.agent + 1;
      this.subjects[step] = kind === Kind.receive ? move.sentIn : move.cell;
      this.peers[step] = move.peer;
      played = step;
    });
    this.turns.fill(this.turns[played], played);
    if (match.claimed) this.claim = { ...match.claimed, step: played };
  }

  /** 0 before the first command. */
  roundAt(step: number): number {
    return Math.ceil(this.turns[step] / this.test.agents);
  }

  agentAt(step: number): number {
    return (this.turns[step] - 1) % this.test.agents;
  }

  /** The first step that is not before this turn of the agent. */
  stepFrom(round: number, agent = 0): number {
    return countUpTo(this.turns, this.test.agents * (round - 1) + agent);
  }

  isQuestion(step: number): boolean {
    return this.kindOf[step] === Kind.ask || this.kindOf[step] === Kind.repeat;
  }

  countBy(kind: number, step: number): number {
    const steps = this.stepsByKind.get(kind) ?? stepsOfKind(this.kindOf, kind);
    this.stepsByKind.set(kind, steps);
    return countUpTo(steps, step);
  }

  /** What the team has asked, or one agent. */
  discoveries(agent: number | null): Discoveries {
    if (agent === null) return this.byAll;
    if (this.byOne?.agent !== agent) {
      this.byOne = { agent, discoveries: new Discoveries(this.test) };
      for (let step = 1; step < this.kindOf.length; step++) {
        if (this.isQuestion(step) && this.agentAt(step) === agent)
          this.byOne.discoveries.ask(this.subjects[step], step, agent);
      }
    }
    return this.byOne.discoveries;
  }
}
