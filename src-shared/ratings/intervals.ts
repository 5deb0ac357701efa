import type { Field } from './field.ts';
import { covariances, linksByBot, misfit, slopeOf, thinned, toldBy } from './fit.ts';

/** The normal distribution's 97.5% point. */
export const deviations = 1.96;

/** A narrower spread scales the ratings down. So it takes a bot at most this far towards the mean, and never past it. */
const mostShrunk = 0.75;

/**
 * For each bot, how far below and above its fitted strength the true one may lie, both measured from the mean of all.
 * The bot is moved, and the others with it as far as they are tied to it, until the results become unlikely. Unlike a
 * standard error, that knows that a bot which won everything may be much stronger, and cannot be much weaker.
 */
export function margins({ strengths, links, priors, stretch }: Field, perEvidence: Float64Array): number[][] {
  const evidence = links.map((link) => thinned(link, (perEvidence[link.a] + perEvidence[link.b]) / 2));
  const covariance = covariances(strengths, evidence, priors);

  return linksByBot(strengths.length, evidence).map((own, bot) => {
    const variance = covariance(bot, bot);
    let otherCurvature = 1 / variance;
    const terms = own.map((link) => {
      const lead = strengths[bot] - strengths[link.b];
      const pace = 1 - covariance(bot, link.b) / variance;
      otherCurvature -= toldBy(link, lead) * pace * pace;
      return { link, lead, pace, base: misfit(link, lead), slope: slopeOf(link, lead) };
    });
    return [-1, 1].map((side) => {
      let move = side * deviations * Math.sqrt(variance);
      // The rise in misfit is convex, so Newton's method finds where it reaches the bound.
      for (let round = 0; round < 50; round++) {
        let excess = (otherCurvature * move * move - deviations ** 2) / 2;
        let steepness = otherCurvature * move;
        for (const { link, lead, pace, base, slope } of terms) {
          const moved = lead + pace * move;
          excess += misfit(link, moved) - base - slope * pace * move;
          steepness += pace * (slopeOf(link, moved) - slope);
        }
        move -= excess / steepness;
        if (Math.abs(excess) < 0.02) break;
      }
      const room = side * strengths[bot] < 0 ? mostShrunk * Math.abs(strengths[bot]) : Infinity;
      return Math.hypot(move, Math.min(room, deviations * Math.abs(stretch[bot])));
    });
  });
}
