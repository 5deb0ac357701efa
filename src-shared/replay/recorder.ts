import { Entry, maxDialogueBytes, maxEntries, type Dialogue, type EntryKind } from './replay.ts';

const lastNote = new TextEncoder().encode(
  'The dialogue is too long to keep. The rest was judged, but is not recorded.',
);
// The note, the test and the columns' own lengths have to fit into the same file.
const textLimit = maxDialogueBytes / 2;

function grown<Column extends Uint8Array | Uint32Array>(column: Column, length: number): Column {
  const larger = new (column.constructor as new (length: number) => Column)(length);
  larger.set(column);
  return larger;
}

/** Collects a dialogue. It sits on the judge's hot path, so it only copies; compression comes after the run. */
export class Recorder {
  count = 0;
  /** The bytes of text so far. */
  size = 0;
  private full = false;
  /** How far the entries and the text can go without a look at the limits or at growing. */
  private entryRoom = 0;
  private textRoom = 0;
  private kinds = new Uint8Array(256);
  private agents = new Uint8Array(256);
  private ticks = new Uint32Array(256);
  private offsets = new Uint32Array(257);
  private text = new Uint8Array(4096);

  add(kind: EntryKind, agent: number, bytes: Uint8Array, start: number, end: number, ticks: number): void {
    const index = this.count;
    let size = this.size;
    if ((index === this.entryRoom || size + end - start > this.textRoom) && !this.makeRoom(end - start)) return;
    this.count = index + 1;
    const text = this.text;
    if (end - start > 64) {
      text.set(bytes.subarray(start, end), size);
      size += end - start;
    } else {
      for (let at = start; at < end; at++) text[size++] = bytes[at];
    }
    this.kinds[index] = kind;
    this.agents[index] = agent;
    this.ticks[index] = ticks;
    this.offsets[index + 1] = this.size = size;
  }

  addText(kind: EntryKind, agent: number, text: string, ticks = 0): void {
    const bytes = new TextEncoder().encode(text);
    this.add(kind, agent, bytes, 0, bytes.length, ticks);
  }

  /** The dialogue so far, as views that later entries do not disturb. */
  dialogue(): Dialogue {
    const { count } = this;
    return {
      count,
      kinds: this.kinds.subarray(0, count),
      agents: this.agents.subarray(0, count),
      ticks: this.ticks.subarray(0, count),
      offsets: this.offsets.subarray(0, count + 1),
      text: this.text.subarray(0, this.size),
    };
  }

  /** Starts afresh in the same memory, which ends the life of earlier views. */
  clear(): void {
    this.count = this.size = this.entryRoom = 0;
    this.full = false;
  }

  /** Returns false if an entry of that length is past the limits. The first such entry leaves a note in its place. */
  private makeRoom(length: number): boolean {
    if (this.full) return false;
    this.full = this.count === maxEntries - 1 || this.size + length > textLimit;
    const size = this.size + (this.full ? lastNote.length : length);
    if (this.count === this.kinds.length) this.growColumns(this.count * 4);
    if (size > this.text.length) this.text = grown(this.text, 2 * size);
    if (!this.full) {
      this.entryRoom = Math.min(this.kinds.length, maxEntries - 1);
      this.textRoom = Math.min(this.text.length, textLimit);
      return true;
    }
    this.text.set(lastNote, this.size);
    this.kinds[this.count] = Entry.note;
    this.agents[this.count] = this.ticks[this.count] = 0;
    this.entryRoom = ++this.count;
    this.offsets[this.count] = this.size = size;
    return false;
  }

  private growColumns(length: number): void {
    this.kinds = grown(this.kinds, length);
    this.agents = grown(this.agents, length);
    this.ticks = grown(this.ticks, length);
    this.offsets = grown(this.offsets, length + 1);
  }
}
