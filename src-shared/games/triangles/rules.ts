import { counted, formatNumber } from '../../format.ts';
import { brokenRule, characterAt, lineName, notACommand, notANumber, surplus } from '../faults.ts';
import type { Match, Outcome, Table } from '../game.ts';
import { code, Line, reply } from '../line.ts';
import { maxQuestions, pointsFor } from './points.ts';
import type { TrianglesTest } from './test.ts';

const [ask, claim, zero, one] = [...'?!01'].map(code);
const answers = ['0', '1', '2', '3'].map(reply);

/** What is wrong with a claimed matrix, or null. */
function matrixFault({ size, edges }: TrianglesTest, claimed: Uint8Array): string | null {
  const pair = (index: number): string => `(${Math.floor(index / size) + 1}, ${(index % size) + 1})`;
  const mirror = (index: number): number => (index % size) * size + Math.floor(index / size);

  const loop = claimed.findIndex((entry, index) => entry === 1 && index === mirror(index));
  if (loop >= 0) return `The matrix has a 1 on its diagonal, at ${pair(loop)}. No vertex is joined to itself.`;
  const lopsided = claimed.findIndex((entry, index) => entry !== claimed[mirror(index)]);
  if (lopsided >= 0) {
    return `The matrix is not symmetric: ${pair(lopsided)} and ${pair(mirror(lopsided))} differ. Set both for each edge.`;
  }
  const wrong = claimed.findIndex((entry, index) => entry !== edges[index]);
  if (wrong < 0) return null;
  const count = claimed.filter((entry, index) => entry !== edges[index]).length / 2;
  const truth = edges[wrong] ? 'is an edge, but the matrix says 0' : 'is not an edge, but the matrix says 1';
  return `The matrix is wrong in ${counted(count, 'pair')}. The first is ${pair(wrong)}, which ${truth}.`;
}

export class TrianglesMatch implements Match {
  readonly turn = 0;
  outcome: Outcome | null = null;
  questions = 0;
  /** What the last line was, for viewers. Vertices count from 0. */
  readonly move = { kind: 'none' as 'none' | 'ask' | 'claim' | 'row', a: 0, b: 0, c: 0, answer: 0 };
  /** The program's matrix, from its "!" on, and how many rows of it have come. */
  claimed: Uint8Array | null = null;
  rows = 0;

  private readonly line = new Line();
  private lines = 0;
  private readonly test: TrianglesTest;
  private readonly table: Table;

  constructor(test: TrianglesTest, table: Table) {
    this.test = test;
    this.table = table;
  }

  command(bytes: Uint8Array, start: number, end: number): void {
    const { line } = this;
    this.lines++;
    this.move.kind = 'none';
    if (!line.open(bytes, start, end)) return;
    if (this.claimed) return this.takeRow(this.claimed);
    const symbol = line.symbol();
    if (symbol === ask) return this.answer();
    if (symbol !== claim) return this.refuse(notACommand(line, '?!'));
    if (!line.done()) return this.refuse('"!" must stand alone, with the matrix on the lines after it');
    this.claimed = new Uint8Array(this.test.edges.length);
    this.move.kind = 'claim';
  }

  exit(): void {
    const { size } = this.test;
    this.move.kind = 'none';
    const advice = `End with "!" and ${size} rows of ${size} characters 0 or 1.`;
    this.outcome =
      this.rows === size
        ? { won: true, cost: this.questions, points: pointsFor(this.questions) }
        : { won: false, message: `The program exited ${this.position()} without a complete answer. ${advice}` };
  }

  position(): string {
    if (this.rows === this.test.size) return 'after giving the right matrix';
    return this.claimed
      ? `after ${counted(this.rows, 'row')} of its matrix`
      : `after ${counted(this.questions, 'question')}`;
  }

  private answer(): void {
    const { line, move } = this;
    const { size, edges } = this.test;
    const a = this.vertex();
    const b = a < 0 ? a : this.vertex();
    const c = b < 0 ? b : this.vertex();
    if (c < 0) return;
    if (!line.done()) return this.refuse(surplus(line));
    if (a === b || a === c || b === c) return this.refuse('a vertex is repeated');
    if (this.questions === maxQuestions) {
      return this.refuse(
        `this is one question too many: ${formatNumber(maxQuestions)} are allowed`,
        '"!" and the matrix',
      );
    }
    this.questions++;
    move.kind = 'ask';
    move.a = a;
    move.b = b;
    move.c = c;
    move.answer = edges[a * size + b] + edges[a * size + c] + edges[b * size + c];
    this.table.send(0, answers[move.answer]);
  }

  /** The next token as a vertex counted from 0, or -1 with the game lost. */
  private vertex(): number {
    const vertex = this.line.number();
    if (vertex >= 1 && vertex <= this.test.size) return vertex - 1;
    this.refuse(vertex < 0 ? notANumber(this.line) : `there is no vertex ${vertex}`);
    return -1;
  }

  private takeRow(claimed: Uint8Array): void {
    const { line } = this;
    const { size } = this.test;
    if (this.rows === size)
      return this.refuse('the matrix was right, but more output follows it', 'the program to exit');
    const expected = `row ${this.rows + 1} of the matrix: ${size} characters 0 or 1, with nothing between them`;
    const length = line.word();
    const stray = line.firstOutside(zero, one);
    if (stray >= 0) return this.refuse(characterAt(line, stray), expected);
    const row = line.tokenBytes();
    if (!line.done()) return this.refuse('the row has spaces in it', expected);
    if (length !== size) return this.refuse(`the row has ${counted(length, 'character')}`, expected);

    for (let column = 0; column < size; column++) claimed[this.rows * size + column] = row[column] - zero;
    this.move.kind = 'row';
    if (++this.rows < size) return;
    const message = matrixFault(this.test, claimed);
    if (message) this.outcome = { won: false, message, tells: message.startsWith('The matrix is wrong') };
    else this.table.closeInput(0);
  }

  private refuse(cause: string, expected?: string): void {
    expected ??= `"? a b c" with three distinct vertices from 1 to ${this.test.size}, or "!"`;
    this.outcome = brokenRule(lineName(this.lines), this.line, cause, expected);
  }
}
