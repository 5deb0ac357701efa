/** Which rooms the doors opened so far have joined. Cells are indices into a grid of `size` × `size`. */
export class Rooms {
  private readonly parent: Int32Array;
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
    this.parent = new Int32Array(size * size).fill(-1);
  }

  /** Opens a door. Returns false if its two rooms were joined already, so that it would close a cycle. */
  join(door: number): boolean {
    const across = Math.floor(door / this.size) % 2 === 0 ? 1 : this.size;
    const [a, b] = [this.find(door - across), this.find(door + across)];
    if (a !== b) this.parent[Math.max(a, b)] = Math.min(a, b);
    return a !== b;
  }

  /** The first room of those joined to this one. */
  find(room: number): number {
    const { parent } = this;
    while (parent[room] >= 0) {
      if (parent[parent[room]] >= 0) parent[room] = parent[parent[room]];
      room = parent[room];
    }
    return room;
  }
}

export function cellKind(size: number, cell: number): 'room' | 'door' | 'pillar' {
  return (['room', 'door', 'pillar'] as const)[(Math.floor(cell / size) % 2) + ((cell % size) % 2)];
}

/** A cell as the rules name it, counting from 1. */
export function cellName(size: number, cell: number): string {
  return `(${Math.floor(cell / size) + 1}, ${(cell % size) + 1})`;
}
