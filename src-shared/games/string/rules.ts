import { counted, formatNumber } from '../../format.ts';
import { brokenRule, characterAt, lineName, notACommand, surplus } from '../faults.ts';
import type { Match, Outcome, Table } from '../game.ts';
import { code, Line, reply } from '../line.ts';
import type { StringTest } from './test.ts';

const [ask, claim, a, z] = [...'?!az'].map(code);

export class StringMatch implements Match {
  readonly turn = 0;
  outcome: Outcome | null = null;
  questions = 0;
  /** What the last line was, for viewers. `letters` is a view of that line. */
  readonly move = { kind: 'none' as 'none' | 'ask' | 'claim', letters: new Uint8Array(0) as Uint8Array, answer: 0 };

  private readonly line = new Line();
  private lines = 0;
  private readonly secret: Uint8Array;
  private readonly table: Table;

  constructor(test: StringTest, table: Table) {
    this.secret = new TextEncoder().encode(test.secret);
    this.table = table;
    table.send(0, reply(String(this.secret.length)));
  }

  command(bytes: Uint8Array, start: number, end: number): void {
    const { line, secret } = this;
    this.lines++;
    this.move.kind = 'none';
    if (!line.open(bytes, start, end)) return;
    const symbol = line.symbol();
    if (symbol !== ask && symbol !== claim) return this.refuse(notACommand(line, '?!'));

    const length = line.word();
    const stray = line.firstOutside(a, z);
    if (stray >= 0) return this.refuse(`${characterAt(line, stray)}, which is not a lowercase letter`);
    if (length !== secret.length) return this.refuse(`the string has ${counted(length, 'letter')}`);
    const letters = line.tokenBytes();
    if (!line.done()) return this.refuse(surplus(line));
    if (symbol === ask) this.answer(letters);
    else this.judgeClaim(letters);
  }

  exit(): void {
    this.move.kind = 'none';
    const message = `The program exited ${this.position()} without giving its answer. End with "! X", X being the secret.`;
    this.outcome = { won: false, message };
  }

  position(): string {
    return `after ${counted(this.questions, 'question')}`;
  }

  private answer(letters: Uint8Array): void {
    const { secret, move } = this;
    if (this.questions > secret.length) {
      const cause = `this is one question too many: N + 1 = ${formatNumber(secret.length + 1)} are allowed`;
      return this.refuse(cause, 'the answer, "! X"');
    }
    this.questions++;
    let distance = 0;
    for (let index = 0; index < secret.length; index++) distance += Math.abs(secret[index] - letters[index]);
    Object.assign(move, { kind: 'ask', letters, answer: distance });
    this.table.send(0, reply(String(distance)));
  }

  private judgeClaim(letters: Uint8Array): void {
    Object.assign(this.move, { kind: 'claim', letters });
    const wrong = this.secret.findIndex((letter, index) => letter !== letters[index]);
    if (wrong < 0) {
      this.outcome = { won: true, cost: this.questions, points: 100 };
      return;
    }
    const [given, real] = [letters[wrong], this.secret[wrong]].map((letter) => String.fromCharCode(letter));
    this.refuse(
      `the answer is wrong, first at letter ${formatNumber(wrong + 1)}, which is "${given}"`,
      `"${real}" there`,
    );
    Object.assign(this.outcome ?? {}, { tells: true });
  }

  private refuse(cause: string, expected?: string): void {
    expected ??= `"? X" or "! X", X being ${counted(this.secret.length, 'lowercase letter')}`;
    this.outcome = brokenRule(lineName(this.lines), this.line, cause, expected);
  }
}
