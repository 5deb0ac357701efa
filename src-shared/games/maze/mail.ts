const never = 2 ** 31 - 1;
const headerBytes = 6;

/** The messages from one agent to another, packed as round, length and body: a team may leave millions unread. */
class Channel {
  private bytes = new Uint8Array(64);
  private view = new DataView(this.bytes.buffer);
  private head = 0;
  private tail = 0;

  get firstRound(): number {
    return this.head < this.tail ? this.view.getInt32(this.head) : never;
  }

  push(round: number, body: Uint8Array): void {
    if (this.tail + headerBytes + body.length > this.bytes.length) {
      const waiting = this.bytes.subarray(this.head, this.tail);
      this.bytes = new Uint8Array(Math.max(this.bytes.length, 2 * (waiting.length + headerBytes + body.length)));
      this.bytes.set(waiting);
      this.view = new DataView(this.bytes.buffer);
      this.head = 0;
      this.tail = waiting.length;
    }
    this.view.setInt32(this.tail, round);
    this.view.setUint16(this.tail + 4, body.length);
    this.bytes.set(body, this.tail + headerBytes);
    this.tail += headerBytes + body.length;
  }

  shift(): Uint8Array {
    const start = this.head + headerBytes;
    this.head = start + this.view.getUint16(this.head + 4);
    return this.bytes.subarray(start, this.head);
  }
}

/** The messages under way. One that is sent in a round can be received from the next round on. */
export class Mail {
  private readonly agents: number;
  private readonly channels: (Channel | undefined)[];
  /** For each receiver and sender, the round of the oldest message. */
  private readonly firstRounds: Int32Array;

  constructor(agents: number) {
    this.agents = agents;
    this.channels = Array.from({ length: agents * agents });
    this.firstRounds = new Int32Array(agents * agents).fill(never);
  }

  send(sender: number, receiver: number, round: number, body: Uint8Array): void {
    const index = receiver * this.agents + sender;
    const channel = (this.channels[index] ??= new Channel());
    channel.push(round, body);
    this.firstRounds[index] = channel.firstRound;
  }

  /** The round in which the oldest waiting message between the two was sent, or a round that never comes. */
  sentIn(sender: number, receiver: number): number {
    return this.firstRounds[receiver * this.agents + sender];
  }

  /** Whose message has waited longest; of equally old ones, the lowest sender's. */
  oldestSender(receiver: number): number {
    let oldest = 0;
    for (let sender = 1; sender < this.agents; sender++) {
      if (this.sentIn(sender, receiver) < this.sentIn(oldest, receiver)) oldest = sender;
    }
    return oldest;
  }

  /** The body of the oldest message between the two that can be received in this round, or null. */
  take(sender: number, receiver: number, round: number): Uint8Array | null {
    const index = receiver * this.agents + sender;
    const channel = this.channels[index];
    if (!channel || this.firstRounds[index] >= round) return null;
    const body = channel.shift();
    this.firstRounds[index] = channel.firstRound;
    return body;
  }
}
