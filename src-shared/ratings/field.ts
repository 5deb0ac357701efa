// Where results choose the pairings, a lucky bot is sent among better ones and then seems to belong there, so the
// likeliest ratings lie up to twice too far apart. A posterior does not depend on how the games were chosen, provided
// that its prior is right. So a large field's spread is estimated too, by MacKay's update, and serves as the prior.
import { dot } from '../tune/cholesky.ts';
import {
  covariances,
  eloPerStrength,
  fitStrengths,
  type Link,
  priorPrecision,
  thinned,
  total,
  usualPriors,
} from './fit.ts';
import { boundingPriors, fittingPriors, memberships } from './strays.ts';

export interface Field {
  strengths: Float64Array;
  links: readonly Link[];
  /** The precision of what is believed of each bot before its games. */
  priors: Float64Array;
  /** For each bot, the standard error that comes of not knowing the field's spread. */
  stretch: Float64Array;
}

/** The spread is estimated as if one more bot lay 300 Elo from the mean, so it is never taken for none. */
const oneMore = (300 / eloPerStrength) ** 2;

/**
 * What a lead's variance adds to its blur, and by how much the curvature understates the doubt about the spread. Both
 * make up for a posterior that is not quite normal, and were fitted by simulation.
 */
const [blurPerVariance, understated] = [0.25, 1.6];

/** A few bots say too little of their spread, so they keep the usual prior. */
export const smallField = (strengths: Float64Array, links: readonly Link[]): Field => ({
  strengths,
  links,
  priors: usualPriors(strengths.length),
  stretch: strengths.map(() => 0),
});

/** `likeliest` is the fit with the usual prior, and `perEvidence` the number of games that tell as much as one. */
export function largeField(likeliest: Float64Array, played: readonly Link[], perEvidence: number): Field {
  const size = likeliest.length;
  // Many games on a few tests are little evidence, but counted so they would draw all the ratings together.
  const tempering = Math.min(perEvidence, 2);
  const links = played.map((link) => thinned(link, tempering));
  // A bot's first few games cannot tell a close field from chance, so until then the usual prior weighs as many bots.
  const gamesOfABot = (2 * played.reduce((sum, { games }) => sum + games, 0)) / size;
  const usualBots = size * (3 / gamesOfABot) ** 3;
  let [strengths, prior] = [likeliest, priorPrecision];
  let lastStep = strengths;
  let members: Float64Array = strengths.map(() => 1);
  for (let round = 0; ; round++) {
    const covariance = covariances(strengths, links, fittingPriors(members, prior));
    const variances = strengths.map((_, bot) => covariance(bot, bot));
    for (const link of links)
      link.blur = Math.sqrt(
        1 + blurPerVariance * (variances[link.a] + variances[link.b] - 2 * covariance(link.a, link.b)),
      );
    const middle = dot(strengths, members) / total(members);
    const offsets = strengths.map((strength) => strength - middle);
    const known = members.reduce(
      (sum, member, bot) => sum + member * Math.max(0, 1 - prior * variances[bot]),
      usualBots,
    );
    const squares = dot(
      members,
      offsets.map((offset) => offset ** 2),
    );
    const [before, priorBefore] = [strengths, prior];
    prior = Math.max(priorPrecision / 4, known / (squares + oneMore + usualBots / priorPrecision));
    members = memberships(offsets, links, prior);
    strengths = fitStrengths(size, links, fittingPriors(members, prior), offsets);
    const step = strengths.map((strength, bot) => strength - before[bot]);
    const settled = step.every((change, bot) => change ** 2 < 0.03 ** 2 * variances[bot]);
    if (settled || round === 40) {
      const doubt = doubts(
        offsets.map((offset, bot) => offset * members[bot]),
        covariance,
        priorBefore,
      );
      return {
        strengths,
        links: played.map((link, at) => ({ ...link, blur: links[at].blur })),
        priors: boundingPriors(members, doubt.prior),
        stretch: doubt.stretch,
      };
    }
    // The steps shrink by a steady ratio, and each costs the cube of the bots. So every third is taken with all to come.
    if (round % 3 === 2) {
      const ratio = Math.min(0.85, dot(step, lastStep) / dot(lastStep, lastStep));
      const more = Math.max(0, ratio / (1 - ratio));
      strengths = strengths.map((strength, bot) => strength + more * step[bot]);
      prior *= (prior / priorBefore) ** more;
    }
    lastStep = step;
  }
}

/** The spread is itself in doubt. That moves each strength, and the intervals allow for a wider one. */
function doubts(
  strengths: Float64Array,
  covariance: (a: number, b: number) => number,
  prior: number,
): { prior: number; stretch: Float64Array } {
  // The curvature of the evidence in the prior's logarithm, and how far each strength moves with that.
  let told = strengths.length / 2;
  const moves = strengths.map((own, bot) => {
    let move = 0;
    strengths.forEach((strength, other) => {
      const unknown = prior * covariance(bot, other);
      move += unknown * strength;
      told -= unknown ** 2 / 2;
    });
    told -= prior * move * own;
    return move;
  });
  const error = 1 / Math.sqrt(Math.max(0.5, told));
  return { prior: prior / Math.exp(2 * error), stretch: moves.map((move) => understated * error * move) };
}
