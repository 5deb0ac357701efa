import { signedPercent } from '../../../src-shared/compare/sentence.ts';
import type { Sides } from '../../../src-shared/compare/details.ts';
import type { Comparison, Row } from '../../../src-shared/compare/types.ts';
import { replayLink } from '../../player/links.ts';

/** A ratio as a signed change: 0.97 is "−3%". */
export const formatChange = (ratio: number): string => signedPercent(ratio - 1);

/** The route to the two runs on a test, side by side. Those of `judge` have no replays. */
export function sideBySide({ setup }: Comparison, sides: Sides, row: Row): string | undefined {
  if (sides.some((side) => !row.runs[side].key)) return undefined;
  const [a, b] = sides.map((side) => ({
    kind: 'cache' as const,
    key: row.runs[side].key,
    program: setup.entrants[side].label,
  }));
  return replayLink(a, b);
}
