import { freemem, totalmem } from 'node:os';

const megabyte = 1024 * 1024;

/** What the system could give to new processes now. */
export function availableMb(): number {
  // macOS counts only untouched pages as free, and keeps almost none.
  const free = process.platform === 'darwin' ? Math.max(freemem(), totalmem() / 2) : freemem();
  return Math.min(free, process.constrainedMemory() || Infinity) / megabyte;
}

export interface Reservation {
  /** Gives up what it holds and waits for this much, ahead of every run that has not begun. */
  resize(memoryMb: number): Promise<void>;
  release(): void;
}

/**
 * Shares out memory among runs. One that waits for room is overtaken by none, and one that is alone is never
 * kept waiting, so every run gets its turn.
 */
export class MemoryGate {
  private readonly held = new Map<Reservation, number>();
  private readonly waiting = new Map<Reservation, { memoryMb: number; admit(): void }>();
  private readonly measure: () => number;
  private free = { mb: 0, at: -Infinity };
  /** What was free when the runs held nothing. Runs take time to grow, so what is free now overstates the room. */
  private budgetMb = 0;

  constructor(measure = availableMb) {
    this.measure = measure;
  }

  /** Null if there is no room now. There may be after any release. */
  tryReserve(memoryMb: number): Reservation | null {
    if (this.waiting.size > 0 || !this.fits(memoryMb)) return null;
    const reservation: Reservation = {
      resize: (wanted) =>
        new Promise((admit) => {
          this.held.delete(reservation);
          this.waiting.set(reservation, { memoryMb: wanted, admit });
          this.admitWaiting();
        }),
      release: () => {
        this.held.delete(reservation);
        this.waiting.delete(reservation);
        this.admitWaiting();
      },
    };
    this.held.set(reservation, memoryMb);
    return reservation;
  }

  private fits(memoryMb: number): boolean {
    if (performance.now() - this.free.at > 100) {
      this.free = { mb: this.measure(), at: performance.now() };
      this.budgetMb = this.held.size === 0 ? this.free.mb : Math.max(this.budgetMb, this.free.mb);
    }
    const heldMb = [...this.held.values()].reduce((sum, mb) => sum + mb, 0);
    return this.held.size === 0 || memoryMb <= Math.min(this.free.mb, this.budgetMb - heldMb);
  }

  private admitWaiting(): void {
    for (const [reservation, { memoryMb, admit }] of this.waiting) {
      if (!this.fits(memoryMb)) return;
      this.waiting.delete(reservation);
      this.held.set(reservation, memoryMb);
      admit();
    }
  }
}
