import { formatNumber } from '../../format.ts';
import { brokenRule, characterAt, notACommand, notANumber, surplus } from '../faults.ts';
import type { Match, Outcome, Table } from '../game.ts';
import { code, Line, reply } from '../line.ts';
import { Mail } from './mail.ts';
import { walk, type Walk } from './path.ts';
import type { MazeTest } from './test.ts';

const [ask, send, receive, claim, space, tilde, lineFeed] = [...'?><! ~\n'].map(code);
const cellAnswers = ['0', '1'].map(reply);
const [sent, noMessage] = ['OK', '- -'].map(reply);
const anyCommand = '"? r c", "> j BODY", "< ?", "< j", "! PATH" or "halt"';

/** `poll` is an attempt to receive that found nothing. `none` is a blank line, or one that broke a rule. */
export type MoveKind = 'none' | 'ask' | 'send' | 'receive' | 'poll' | 'claim' | 'halt';

export class MazeMatch implements Match {
  turn = 0;
  round = 1;
  outcome: Outcome | null = null;
  /**
   * What the last line or exit was, for viewers. `cell` is that of a question, `peer` the other end of a message,
   * and `sentIn` the round in which a received message was sent.
   */
  readonly move = { kind: 'none' as MoveKind, agent: 0, round: 1, cell: 0, peer: 0, sentIn: 0 };
  /** The claimed path, once there is one. */
  claimed: Walk | null = null;

  private readonly line = new Line();
  private readonly lines: Int32Array;
  private readonly halted: Uint8Array;
  private playing: number;
  private readonly mail: Mail;
  private readonly senderNames: Uint8Array[];
  private readonly test: MazeTest;
  private readonly table: Table;

  constructor(test: MazeTest, table: Table) {
    const { size, agents, messageLimit } = test;
    this.test = test;
    this.table = table;
    this.lines = new Int32Array(agents);
    this.halted = new Uint8Array(agents);
    this.playing = agents;
    this.mail = new Mail(agents);
    this.senderNames = Array.from({ length: agents }, (_, id) => new TextEncoder().encode(`${id} `));
    for (let id = 0; id < agents; id++) table.send(id, reply(`${size} ${agents} ${id} ${messageLimit}`));
  }

  command(bytes: Uint8Array, start: number, end: number): void {
    const { line } = this;
    this.lines[this.turn]++;
    this.beginMove();
    if (!line.open(bytes, start, end)) return;
    const symbol = line.symbol();
    if (symbol === ask) this.answer();
    else if (symbol === receive) this.receive();
    else if (symbol === send) this.send();
    else if (symbol === claim) this.judgeClaim();
    else if (!line.tokenIs('halt')) this.refuse(notACommand(line, '?><!'), anyCommand);
    else if (line.done()) this.halt();
    else this.refuse(surplus(line), '"halt" alone');
    if (!this.outcome) this.passTurn();
  }

  exit(): void {
    this.beginMove();
    this.halt();
    if (!this.outcome) this.passTurn();
  }

  position(): string {
    return `in round ${formatNumber(this.round)}`;
  }

  private beginMove(): void {
    this.move.kind = 'none';
    this.move.agent = this.turn;
    this.move.round = this.round;
  }

  private passTurn(): void {
    const { size, agents } = this.test;
    do {
      if (++this.turn < agents) continue;
      this.turn = 0;
      if (this.round === 4 * size * size + 1000) {
        const message = `Round ${formatNumber(this.round)}, the last (4 · N² + 1000), passed without a claim.`;
        this.outcome = { won: false, message: `${message} Some agent has to send "! PATH" before then.` };
        return;
      }
      this.round++;
    } while (this.halted[this.turn]);
  }

  private answer(): void {
    const { line } = this;
    const { size, open } = this.test;
    const row = line.number();
    const column = row < 0 ? row : line.number();
    if (column < 0) return this.refuseQuestion(notANumber(line));
    if (!line.done()) return this.refuseQuestion(surplus(line));
    if (row < 1 || column < 1 || row > size || column > size) {
      return this.refuseQuestion(`there is no cell (${row}, ${column})`);
    }
    this.move.kind = 'ask';
    this.move.cell = (row - 1) * size + column - 1;
    this.table.send(this.turn, cellAnswers[open[this.move.cell]]);
  }

  private send(): void {
    const { line } = this;
    const { messageLimit } = this.test;
    const receiver = line.number();
    if (!this.isAgent(receiver, '"> j BODY"')) return;
    const separated = line.at < line.end && line.bytes[line.at] === space;
    if (!separated && !line.done()) return this.refuseBody('a tab follows j, where one space belongs');
    line.token = separated ? line.at + 1 : line.end;
    line.at = line.end;
    const body = line.tokenBytes();
    const stray = line.firstOutside(space, tilde);
    if (stray >= 0) return this.refuseBody(`in the body, ${characterAt(line, stray)}`);
    if (body.length > messageLimit) return this.refuseBody(`the body has ${formatNumber(body.length)} characters`);

    if (!this.halted[receiver]) this.mail.send(this.turn, receiver, this.round, body);
    this.move.kind = 'send';
    this.move.peer = receiver;
    this.table.send(this.turn, sent);
  }

  private receive(): void {
    const { line, mail, move, turn } = this;
    let sender = line.number();
    if (line.at - line.token === 1 && line.bytes[line.token] === ask) sender = mail.oldestSender(turn);
    if (!this.isAgent(sender, '"< ?" or "< j"')) return;
    if (!line.done()) return this.refuse(surplus(line), '"< ?" or "< j"');

    move.peer = sender;
    move.sentIn = mail.sentIn(sender, turn);
    const body = mail.take(sender, turn, this.round);
    move.kind = body ? 'receive' : 'poll';
    if (!body) return this.table.send(turn, noMessage);
    const name = this.senderNames[sender];
    const answer = new Uint8Array(name.length + body.length + 1);
    answer.set(name);
    answer.set(body, name.length);
    answer[answer.length - 1] = lineFeed;
    this.table.send(turn, answer);
  }

  private judgeClaim(): void {
    const { line } = this;
    const { size } = this.test;
    const expected = `"! PATH", with letters U, D, L and R that lead from (1, 1) to (${size}, ${size}), one cell a letter`;
    line.word();
    const path = line.tokenBytes();
    if (!line.done()) return this.refuse('the path has spaces in it', expected);
    this.move.kind = 'claim';
    this.claimed = walk(this.test, path);
    if (this.claimed.fault) this.refuse(this.claimed.fault, expected);
    else this.outcome = { won: true, cost: this.round, points: 100 };
  }

  private halt(): void {
    this.move.kind = 'halt';
    this.halted[this.turn] = 1;
    this.table.dismiss(this.turn);
    if (--this.playing > 0) return;
    const last = `agent ${this.turn} last, ${this.position()}`;
    this.outcome = {
      won: false,
      message: `Every agent halted or exited without a claim, ${last}. One has to send "! PATH".`,
    };
  }

  /** Whether the number that was read last names an agent. If not, the game is lost. */
  private isAgent(id: number, form: string): boolean {
    if (id >= 0 && id < this.test.agents) return true;
    const cause = id < 0 ? notANumber(this.line) : `there is no agent ${id}`;
    this.refuse(cause, `${form}, with j from 0 to ${this.test.agents - 1}`);
    return false;
  }

  private refuseQuestion(cause: string): void {
    this.refuse(cause, `"? r c", with r and c from 1 to ${this.test.size}`);
  }

  private refuseBody(cause: string): void {
    this.refuse(cause, `"> j BODY", with a body of at most ${this.test.messageLimit} characters from ASCII 32 to 126`);
  }

  private refuse(cause: string, expected: string): void {
    const whose = `Agent ${this.turn} ${this.position()}, line ${formatNumber(this.lines[this.turn])}`;
    this.outcome = brokenRule(whose, this.line, cause, expected);
  }
}
