// A field's spread says nothing of a bot that is of another class, such as an expert's among beginners', or one that
// always crashes. So each bot either belongs to the field or is a stray, of which only the usual prior is believed.
import { type Link, linksByBot, misfit, priorPrecision, toldBy } from './fit.ts';

/** The chance of a stray, before its games. With more, a lucky bot in a close field would too often be taken for one. */
const strayShare = 0.03;

const density = (precision: number, offset: number): number =>
  Math.sqrt(precision) * Math.exp((-precision * offset ** 2) / 2);

/**
 * For each bot, the chance that it belongs to the field, given its games and its opponents' strengths. `offsets` are
 * the strengths from the field's middle, and `prior` is the field's precision.
 */
export function memberships(offsets: Float64Array, links: readonly Link[], prior: number): Float64Array {
  if (prior <= priorPrecision) return offsets.map(() => 1);
  return Float64Array.from(linksByBot(offsets.length, links), (own, bot) => {
    const misfitAt = (offset: number): number =>
      own.reduce((sum, link) => sum + misfit(link, offset - offsets[link.b]), 0);
    const step = 1.5 / Math.sqrt(own.reduce((sum, link) => sum + toldBy(link, offsets[bot] - offsets[link.b]), prior));
    let base = misfitAt(offsets[bot]);
    let [member, stray] = [density(prior, offsets[bot]), density(priorPrecision, offsets[bot])];
    // The likelihood is summed outwards, since that of a bot which won everything falls on one side only.
    for (const side of [-1, 1])
      for (let steps = 1; steps < 100; steps++) {
        const offset = offsets[bot] + side * steps * step;
        const here = misfitAt(offset);
        // The sums are kept relative to the likeliest point so far, or they could overflow.
        const scale = Math.exp(Math.min(0, here - base));
        base = Math.min(base, here);
        const [asMember, asStray] = [prior, priorPrecision].map(
          (each) => Math.exp(base - here) * density(each, offset),
        );
        [member, stray] = [scale * member + asMember, scale * stray + asStray];
        if (asMember + asStray < 1e-3 * (member + stray)) break;
      }
    return ((1 - strayShare) * member) / ((1 - strayShare) * member + strayShare * stray);
  });
}

/** Each bot's prior precision for the fit. A bot is let go of the field only once it is likely to be a stray. */
export const fittingPriors = (members: Float64Array, prior: number): Float64Array =>
  members.map((member) => member * prior + (1 - member) * Math.min(prior, priorPrecision));

/** The same for the intervals, which have to allow for a stray sooner. So here the variances are mixed. */
export const boundingPriors = (members: Float64Array, prior: number): Float64Array =>
  members.map((member) => 1 / (member / prior + (1 - member) / Math.min(prior, priorPrecision)));
