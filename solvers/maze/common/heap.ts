/** A queue of numbers that gives out the one of highest priority first. */
export class Heap {
  private readonly items: number[] = [];
  private readonly priorities: number[] = [];

  get size(): number {
    return this.items.length;
  }

  /** The priority of the item that `pop` would give. */
  get highest(): number {
    return this.priorities[0];
  }

  push(item: number, priority: number): void {
    const { items, priorities } = this;
    let slot = items.length;
    while (slot > 0) {
      const parent = (slot - 1) >> 1;
      if (priorities[parent] >= priority) break;
      items[slot] = items[parent];
      priorities[slot] = priorities[parent];
      slot = parent;
    }
    items[slot] = item;
    priorities[slot] = priority;
  }

  /** The heap must not be empty. */
  pop(): number {
    const { items, priorities } = this;
    const top = items[0];
    const last = items.length - 1;
    let slot = 0;
    for (let child = 1; child < last; child = 2 * slot + 1) {
      if (child + 1 < last && priorities[child + 1] > priorities[child]) child++;
      if (priorities[child] <= priorities[last]) break;
      items[slot] = items[child];
      priorities[slot] = priorities[child];
      slot = child;
    }
    items[slot] = items[last];
    priorities[slot] = priorities[last];
    items.pop();
    priorities.pop();
    return top;
  }
}
