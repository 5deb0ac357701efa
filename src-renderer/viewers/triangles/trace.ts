import { TrianglesMatch } from '../../../src-shared/games/triangles/rules.ts';
import type { TrianglesTest } from '../../../src-shared/games/triangles/test.ts';
import { countUpTo } from '../../../src-shared/replay/steps.ts';
import { never, rerun, silentTable, stepsOfKind } from '../rerun.ts';
import type { Recording } from '../viewer.ts';
import { Deducer } from './deducer.ts';

export const Kind = { other: 0, useful: 1, wasted: 2, claim: 3 } as const;
export const Standing = { untouched: 0, open: 1, settled: 2 } as const;

export interface Question {
  corners: number[];
  answer: number;
  taught: boolean;
}

/** Both are indexed by `pairOf`. */
export interface TrianglesState {
  asked: Uint32Array;
  standings: Uint8Array;
}

/** The counts are kept at every so many questions, so a seek costs the same in a run of any length. */
const checkpointInterval = 1024;

export class TrianglesTrace {
  readonly size: number;
  readonly edges: Uint8Array;
  readonly kindOf: Uint8Array;
  /** The step from which each pair follows from the answers. */
  readonly settledAt: Uint32Array;
  readonly mostAsked: number;
  /** For each question, its three vertices and its answer. */
  private readonly questions: Uint8Array;
  private readonly checkpoints: Uint32Array[] = [];
  private readonly questionSteps: Uint32Array;
  private readonly wastedSteps: Uint32Array;
  private readonly settlingSteps: number[] = [];
  private readonly rowSteps: number[] = [];
  /** The cells in which the claimed matrix is wrong, in reading order. */
  private readonly wrongCells: number[] = [];

  constructor(test: TrianglesTest, recording: Recording) {
    const { size, edges } = test;
    this.size = size;
    this.edges = edges;
    this.kindOf = new Uint8Array(recording.steps.last + 1);
    this.settledAt = new Uint32Array(edges.length).fill(never);
    this.questions = new Uint8Array(4 * recording.steps.last);
    const match = new TrianglesMatch(test, silentTable);
    const deducer = new Deducer(edges.length);
    const asked = new Uint32Array(edges.length);
    this.checkpoints.push(asked.slice());

    rerun(match, recording, (step) => {
      const { kind, a, b, c, answer } = match.move;
      if (kind === 'row') this.rowSteps.push(step);
      if (kind === 'row' || kind === 'claim') this.kindOf[step] = Kind.claim;
      if (kind !== 'ask') return;
      this.questions.set([a, b, c, answer], 4 * (match.questions - 1));
      this.count(asked, match.questions - 1);
      if (match.questions % checkpointInterval === 0) this.checkpoints.push(asked.slice());
      const taught = deducer.learn([this.pairOf(a, b), this.pairOf(a, c), this.pairOf(b, c)], answer);
      this.kindOf[step] = taught ? Kind.useful : Kind.wasted;
      while (this.settlingSteps.length < deducer.settled.length) {
        this.settledAt[deducer.settled[this.settlingSteps.push(step) - 1]] = step;
      }
    });
    match.claimed?.subarray(0, match.rows * size).forEach((entry, cell) => {
      if (entry !== edges[cell]) this.wrongCells.push(cell);
    });
    this.mostAsked = Math.max(...asked);
    this.questionSteps = stepsOfKind(this.kindOf, Kind.useful, Kind.wasted);
    this.wastedSteps = stepsOfKind(this.kindOf, Kind.wasted);
  }

  /** The pair's cell above the diagonal. */
  pairOf(one: number, other: number): number {
    return one < other ? one * this.size + other : other * this.size + one;
  }

  questionsBy(step: number): number {
    return countUpTo(this.questionSteps, step);
  }

  wastedBy(step: number): number {
    return countUpTo(this.wastedSteps, step);
  }

  settledBy(step: number): number {
    return countUpTo(this.settlingSteps, step);
  }

  latestQuestion(step: number): Question | null {
    const index = this.questionsBy(step) - 1;
    if (index < 0) return null;
    const [a, b, c, answer] = this.questions.subarray(4 * index);
    return { corners: [a, b, c], answer, taught: this.kindOf[this.questionSteps[index]] === Kind.useful };
  }

  questionAt(step: number): Question | null {
    return this.kindOf[step] === Kind.useful || this.kindOf[step] === Kind.wasted ? this.latestQuestion(step) : null;
  }

  claimedRowAt(step: number): number | null {
    return this.rowSteps.includes(step) ? this.rowSteps.indexOf(step) : null;
  }

  /** The wrong cells of the rows that the program has given so far. */
  wrongAt(step: number): number[] {
    return this.wrongCells.slice(0, countUpTo(this.wrongCells, countUpTo(this.rowSteps, step) * this.size - 1));
  }

  stateAt(step: number): TrianglesState {
    const questions = this.questionsBy(step);
    const checkpoint = Math.floor(questions / checkpointInterval);
    const asked = this.checkpoints[checkpoint].slice();
    for (let index = checkpoint * checkpointInterval; index < questions; index++) this.count(asked, index);
    const standings = new Uint8Array(asked.length);
    for (let pair = 0; pair < asked.length; pair++) {
      if (asked[pair] > 0) standings[pair] = this.settledAt[pair] <= step ? Standing.settled : Standing.open;
    }
    return { asked, standings };
  }

  private count(asked: Uint32Array, index: number): void {
    const { questions } = this;
    for (let corner = 0; corner < 3; corner++) {
      asked[this.pairOf(questions[4 * index + corner], questions[4 * index + ((corner + 1) % 3)])]++;
    }
  }
}
