import { formatBytes } from '../../src-shared/format.ts';
import { Recorder } from '../../src-shared/replay/recorder.ts';
import { type Dialogue, Entry, type EntryKind } from '../../src-shared/replay/replay.ts';
import { type Ending, keptStderrBytes } from './ending.ts';

const maxEntries = 4_000_000;
const maxTextBytes = 48 * 1024 * 1024;
const lineFeed = 10;
export const cutShortNote = 'The rest of the dialogue is left out: it is too long for a replay.';

type Stderr = Pick<Ending, 'stderr' | 'stderrBytes'>;

/** Divides what a replay keeps among the agents. What the quiet ones leave goes to the others. */
function shares(totals: number[]): number[] {
  const result = totals.map(() => 0);
  let left = keptStderrBytes;
  const quietFirst = [...totals.keys()].sort((a, b) => totals[a] - totals[b]);
  quietFirst.forEach((agent, rank) => {
    left -= result[agent] = Math.min(totals[agent], Math.floor(left / (totals.length - rank)));
  });
  return result;
}

/** Adds what is kept of the bytes from `from` to `to` of an agent's standard error. */
function addStderr(into: Recorder, agent: number, whole: Stderr, share: number, from: number, to: number): void {
  const { stderr, stderrBytes } = whole;
  const headEnd = share === stderrBytes ? share : Math.floor(share / 2);
  const tailStart = stderrBytes - (share - headEnd);
  if (from < headEnd) into.add(Entry.stderr, agent, stderr, from, Math.min(to, headEnd), 0);
  if (from <= headEnd && to > headEnd) {
    into.addText(Entry.note, agent, `${formatBytes(tailStart - headEnd)} of standard error are left out here.`);
  }
  const shift = stderrBytes - stderr.length;
  if (to > tailStart) into.add(Entry.stderr, agent, stderr, Math.max(from, tailStart) - shift, to - shift, 0);
}

/** The recorder of an earlier run. Touching fresh memory, and collecting it, costs more than the recording itself. */
let spare: Recorder | null = null;
const maxSpare = { count: 1_000_000, size: 8 * 1024 * 1024 };

function copyOf({ count, kinds, agents, ticks, offsets, text }: Dialogue): Dialogue {
  return {
    count,
    kinds: kinds.slice(),
    agents: agents.slice(),
    ticks: ticks.slice(),
    offsets: offsets.slice(),
    text: text.slice(),
  };
}

/** A run's dialogue, bounded in size. Standard error is only marked as it comes, and woven in afterwards. */
export class Transcript {
  private readonly whole = spare ?? new Recorder();
  /** Null once the dialogue has grown too long. */
  recorder: Recorder | null = this.whole;
  /** Triples of an entry's index, an agent, and how much it had written to standard error before that entry. */
  private readonly marks: number[] = [];
  private readonly marked: number[] = [];
  /** The lines of an outside dialogue that lack their end so far, at 2 · agent + the kind of entry. */
  private readonly partial: Uint8Array[][] = [];
  private partialBytes = 0;
  private lastTicks = 0;

  constructor() {
    spare = null;
    this.whole.clear();
  }

  checkSize(): void {
    const { recorder } = this;
    if (recorder && (recorder.count > maxEntries || recorder.size + this.partialBytes > maxTextBytes)) this.cutShort();
  }

  markStderr(agent: number, total: number): void {
    if (!this.recorder || total === (this.marked[agent] ?? 0)) return;
    this.marked[agent] = total;
    this.marks.push(this.whole.count, agent, total);
  }

  /** Takes what the program or an outside interactor wrote, in pieces of any size. `ticks` counts from the start. */
  addBytes(kind: 0 | 1, bytes: Uint8Array, start: number, end: number, ticks: number, agent = 0): void {
    const { recorder } = this;
    if (!recorder) return;
    const partial = (this.partial[2 * agent + kind] ??= []);
    for (let at = start; at < end; at++) {
      if (bytes[at] !== lineFeed) continue;
      if (partial.length === 0) recorder.add(kind, agent, bytes, start, at, ticks - this.lastTicks);
      else this.addPartial(2 * agent + kind, bytes.subarray(start, at), ticks - this.lastTicks);
      this.lastTicks = ticks;
      start = at + 1;
    }
    if (start < end) partial.push(Buffer.from(bytes.subarray(start, end)));
    this.partialBytes += end - start;
    this.checkSize();
  }

  cutShort(): void {
    if (!this.recorder) return;
    this.endLines();
    this.recorder.addText(Entry.note, 0, cutShortNote);
    this.recorder = null;
  }

  /** Ends the transcript. */
  dialogue(agents: Stderr[]): Dialogue {
    this.endLines();
    this.recorder = null;
    const plain = this.whole.dialogue();
    const kept = plain.count <= maxSpare.count && plain.text.length <= maxSpare.size;
    if (kept) spare = this.whole;
    if (agents.every((agent) => agent.stderrBytes === 0)) return kept ? copyOf(plain) : plain;

    const marks = this.marks.concat(agents.flatMap(({ stderrBytes }, agent) => [plain.count, agent, stderrBytes]));
    const share = shares(agents.map((agent) => agent.stderrBytes));
    const placed = agents.map(() => 0);
    const { kinds, text, offsets, ticks } = plain;
    const woven = new Recorder();
    for (let at = 0, index = 0; at < marks.length; at += 3) {
      for (; index < marks[at]; index++) {
        const kind = kinds[index] as EntryKind;
        woven.add(kind, plain.agents[index], text, offsets[index], offsets[index + 1], ticks[index]);
      }
      const [agent, total] = [marks[at + 1], marks[at + 2]];
      if (total > placed[agent]) addStderr(woven, agent, agents[agent], share[agent], placed[agent], total);
      placed[agent] = total;
    }
    return woven.dialogue();
  }

  private addPartial(stream: number, last: Uint8Array, ticks: number): void {
    const line = Buffer.concat([...this.partial[stream].splice(0), last]);
    this.partialBytes -= line.length - last.length;
    this.whole.add((stream % 2) as EntryKind, stream >> 1, line, 0, line.length, ticks);
  }

  private endLines(): void {
    // The judge's side first.
    for (let stream = this.partial.length - 1; stream >= 0; stream--) {
      if (this.partial[stream]?.length) this.addPartial(stream, new Uint8Array(0), 0);
    }
  }
}
