import type { Briefing, Play } from '../common/agent.ts';
import { bitsThatFit } from '../common/bits.ts';
import { Grid } from '../common/grid.ts';
import { diagonalScan } from './diagonal-scan.ts';
import { twoEndedSearch } from './two-ended-search.ts';

/** A scan asks about three to six times as many doors as a search, but only a scan can be shared out. */
const smallestScanningTeam = 5;

export function searchOrScan(briefing: Briefing): Play<string | null> {
  const grid = new Grid(briefing.size);
  const scan = briefing.agents >= smallestScanningTeam && bitsThatFit(briefing.maxBody) >= briefing.agents;
  return scan ? diagonalScan(grid, briefing) : twoEndedSearch(grid, briefing.id);
}
