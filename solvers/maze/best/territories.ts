/** A place with work to be done. */
export interface Site {
  x: number;
  y: number;
  weight: number;
}

/** Tells which agent a place belongs to. */
export type Territories = (x: number, y: number) => number;

/** Keeps a cut from running along a whole row of doors, which could then not be divided. */
const tilt = 0.01;
/** How many places along its axis a cut may choose from. */
const notches = 256;

/**
 * Divides the whole plane among some agents, so that each gets the same weight of sites. Agents that work side by side
 * waste questions at their border, so each cut goes across the longest axis, to keep territories compact.
 */
export function divide(sites: Site[], agents: number, firstAgent = 0): Territories {
  if (agents === 1 || sites.length < 2) return () => firstAgent;
  const angle = longestAxis(sites) + tilt;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const along = (x: number, y: number): number => x * cos + y * sin;
  const half = agents >> 1;
  const border = quantile(sites, along, half / agents);

  const [below, above]: Site[][] = [[], []];
  for (const site of sites) (along(site.x, site.y) < border ? below : above).push(site);
  const first = divide(below, half, firstAgent);
  const second = divide(above, agents - half, firstAgent + half);
  return (x, y) => (along(x, y) < border ? first(x, y) : second(x, y));
}

/** The angle of the direction in which the weight is spread most. */
function longestAxis(sites: Site[]): number {
  let [total, sumX, sumY, sumProducts, sumSquaresApart] = [0, 0, 0, 0, 0];
  for (const { x, y, weight } of sites) {
    total += weight;
    sumX += weight * x;
    sumY += weight * y;
    sumProducts += weight * x * y;
    sumSquaresApart += weight * (x * x - y * y);
  }
  return Math.atan2(2 * (total * sumProducts - sumX * sumY), total * sumSquaresApart - sumX ** 2 + sumY ** 2) / 2;
}

/** The position along an axis that has about this share of the weight below it. */
function quantile(sites: Site[], along: (x: number, y: number) => number, share: number): number {
  let [least, most] = [Infinity, -Infinity];
  for (const { x, y } of sites) {
    least = Math.min(least, along(x, y));
    most = Math.max(most, along(x, y));
  }
  const spacing = (most - least) / (notches - 1) || 1;
  const weights = new Float64Array(notches);
  for (const { x, y, weight } of sites) weights[Math.floor((along(x, y) - least) / spacing)] += weight;
  let missing = share * weights.reduce((a, b) => a + b);
  let notch = 0;
  while (missing > weights[notch] / 2) missing -= weights[notch++];
  return least + notch * spacing;
}
