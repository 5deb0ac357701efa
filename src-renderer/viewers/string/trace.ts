import { StringMatch } from '../../../src-shared/games/string/rules.ts';
import type { StringTest } from '../../../src-shared/games/string/test.ts';
import { countUpTo } from '../../../src-shared/replay/steps.ts';
import { never, rerun, silentTable, stepsOfKind } from '../rerun.ts';
import type { Recording } from '../viewer.ts';

export const Kind = { other: 0, question: 1, claim: 2 } as const;

/** Letters are 0 to 25. */
interface Question {
  step: number;
  letters: Uint8Array;
  answer: number;
}

export interface StringState {
  /** The latest question, or the claim. */
  question: Uint8Array | null;
  previous: Uint8Array | null;
  /** In how many positions the two differ. */
  changes: number;
  claimed: boolean;
}

const lettersOf = (bytes: Uint8Array): Uint8Array => bytes.map((byte) => byte - 97);
const alphabet = Array.from({ length: 26 }, (_, letter) => letter);

export function differences(one: Uint8Array, other: Uint8Array): number {
  return one.reduce((count, letter, position) => count + Number(letter !== other[position]), 0);
}

export class StringTrace {
  readonly secret: Uint8Array;
  readonly kindOf: Uint8Array;
  readonly questions: Question[] = [];
  /** The step from which each letter follows from the answers. */
  readonly deducedAt: Uint32Array;
  private claim: { step: number; letters: Uint8Array } | null = null;
  /** The letters that each position may still hold. */
  private readonly candidates: number[][];
  private readonly questionSteps: Uint32Array;
  private readonly deductionSteps: number[] = [];

  constructor(test: StringTest, recording: Recording) {
    this.secret = lettersOf(new TextEncoder().encode(test.secret));
    this.kindOf = new Uint8Array(recording.steps.last + 1);
    this.deducedAt = new Uint32Array(this.secret.length).fill(never);
    this.candidates = Array.from(this.secret, () => alphabet);
    const match = new StringMatch(test, silentTable);
    rerun(match, recording, (step) => {
      const { kind, letters, answer } = match.move;
      if (kind === 'none') return;
      this.kindOf[step] = kind === 'ask' ? Kind.question : Kind.claim;
      if (kind === 'ask') this.take({ step, letters: lettersOf(letters), answer });
      else this.claim = { step, letters: lettersOf(letters) };
    });
    this.questionSteps = stepsOfKind(this.kindOf, Kind.question);
  }

  questionsBy(step: number): number {
    return countUpTo(this.questionSteps, step);
  }

  deducedBy(step: number): number {
    return countUpTo(this.deductionSteps, step);
  }

  stateAt(step: number): StringState {
    const asked = this.questionsBy(step);
    if (this.claim && this.claim.step <= step)
      return { question: this.claim.letters, previous: null, changes: 0, claimed: true };
    const [question, previous] = [1, 2].map((back) => this.questions[asked - back]?.letters ?? null);
    return { question, previous, changes: question && previous ? differences(question, previous) : 0, claimed: false };
  }

  private take(question: Question): void {
    const earlier = new Set([this.questions[0], this.questions.at(-1)]);
    this.questions.push(question);
    for (const other of earlier) if (other) this.narrow(question, other);
    this.narrow(question, null);
  }

  /** Uses the difference between two answers, or one answer alone, if at most one unknown letter has a part in it. */
  private narrow(question: Question, other: Question | null): void {
    const shareOf = (position: number, letter: number): number =>
      Math.abs(question.letters[position] - letter) - (other ? Math.abs(other.letters[position] - letter) : 0);
    let rest = question.answer - (other?.answer ?? 0);
    const unknown: number[] = [];
    this.candidates.forEach((letters, position) => {
      if (letters.length === 1) rest -= shareOf(position, letters[0]);
      else if (question.letters[position] !== other?.letters[position]) unknown.push(position);
    });
    // Distances that add up to nothing are all nothing.
    if (unknown.length > 1 && (other || rest > 0)) return;
    for (const position of unknown) {
      this.candidates[position] = this.candidates[position].filter((letter) => shareOf(position, letter) === rest);
      if (this.candidates[position].length > 1) continue;
      this.deducedAt[position] = question.step;
      this.deductionSteps.push(question.step);
    }
  }
}
