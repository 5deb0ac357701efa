import { counted } from '../../src-shared/format.ts';

/** "1 round", "40 rounds". */
export function formatCost(cost: number, pluralUnit: string): string {
  return counted(cost, pluralUnit.replace(/s$/, ''), pluralUnit);
}
