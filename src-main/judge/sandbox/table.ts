import { closeSync, constants, readSync, writeSync } from 'node:fs';
import type { Ending } from '../ending.ts';
import type { Referee } from '../referee.ts';
import type { Party } from '../runner.ts';
import type { Seat } from '../seat.ts';
import { type ChildReport, fieldsOf, Mode, Operation, recordFlag, type RunReport } from './protocol.ts';
import type { Supervisor } from './supervisor.ts';
import { turnState } from './turn-signal.ts';

const readBytes = 8192;
/** See supervisor/streams.c. */
const syncEveryMs = 4;

/** The judge's hot path: one blocking read and one write for each command, on real pipes. */
export class PipeTable {
  private readonly supervisor: Supervisor;
  private readonly referee: Referee;
  private readonly party: Party;
  /** For each agent, or -1. Writing never blocks, or a program that writes ahead would deadlock the judge. */
  private readonly inputs: Int32Array;
  private readonly outputs: Int32Array;
  /** Whether an agent's input took less than it was given. */
  private readonly full: Uint8Array;

  constructor(supervisor: Supervisor, referee: Referee, party: Party) {
    this.supervisor = supervisor;
    this.referee = referee;
    this.party = party;
    this.inputs = new Int32Array(referee.seats.length).fill(-1);
    this.outputs = this.inputs.slice();
    this.full = new Uint8Array(referee.seats.length);
  }

  play(): Ending[] {
    const { supervisor } = this;
    try {
      this.open();
      this.converse();
      const { children } = supervisor.askForReport<RunReport>(Operation.finish);
      return children.map((child) => supervisor.ending(child, this.party.argv[0]));
    } finally {
      for (const fd of [...this.inputs, ...this.outputs]) if (fd >= 0) closeSync(fd);
    }
  }

  private open(): void {
    const { supervisor, referee } = this;
    const agents = referee.seats.length;
    supervisor.request(Operation.open, agents, Mode.play | (referee.transcript ? recordFlag : 0), fieldsOf(this.party));
    const pipes = supervisor.reply(new Int32Array(2 * agents));
    for (let id = 0; id < agents; id++) {
      this.inputs[id] = supervisor.open(pipes[2 * id], constants.O_WRONLY | constants.O_NONBLOCK);
      this.outputs[id] = supervisor.open(pipes[2 * id + 1], constants.O_RDONLY);
    }
    supervisor.request(Operation.start);
  }

  private converse(): void {
    const { referee, outputs, full, supervisor } = this;
    const { transcript } = referee;
    let syncAt = transcript ? 0 : Infinity;
    for (let seat; (seat = referee.advance());) {
      for (let due; (due = referee.nextDue());) this.attend(due);
      const { id } = seat;
      turnState[0] = id;
      if (full[id]) this.feedUntilReadable(seat);
      seat.makeRoom(readBytes);
      const count = readSync(outputs[id], seat.lines, seat.end, readBytes, -1);
      if (count === 0) {
        referee.ended(
          seat,
          supervisor.ending(supervisor.askForReport<ChildReport>(Operation.report, id), this.party.argv[0]),
        );
        continue;
      }
      const time = performance.now();
      referee.received(seat, count, time);
      if (time < syncAt) continue;
      const news = supervisor.ask(Operation.sync, id);
      transcript?.markStderr(id, news[0]);
      syncAt = news[1] ? 0 : time + syncEveryMs;
    }
  }

  private attend(seat: Seat): void {
    if (seat.dismissed) this.supervisor.request(Operation.stop, seat.id);
    else if (!this.full[seat.id]) this.write(seat);
  }

  private write(seat: Seat): void {
    const { id, sent, queued } = seat;
    try {
      if (queued > sent) seat.delivered(writeSync(this.inputs[id], seat.answers, sent, queued - sent));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
    }
    this.full[id] = seat.queued > 0 ? 1 : 0;
    if (!seat.closing || this.full[id] || this.inputs[id] < 0) return;
    closeSync(this.inputs[id]);
    this.inputs[id] = -1;
  }

  /** Node cannot wait for either of two pipes, so the supervisor does that while answers are queued. */
  private feedUntilReadable(seat: Seat): void {
    while (this.full[seat.id]) {
      const [readable, writable] = this.supervisor.ask(Operation.await, seat.id);
      if (writable) this.write(seat);
      if (readable) return;
    }
  }
}
