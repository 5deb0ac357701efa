import { UserError } from '../errors.ts';
import type { Game, Parameter, Parameters } from './game.ts';
import type { Random } from './random.ts';

/** Both ends are included. Equal ends fix the parameter. */
export type Range = readonly [number, number];

// Steps such as 0.01 are not exact in binary.
const tidy = (value: number): number => Number(value.toFixed(9));

function legalSteps(parameter: Parameter, [low, high]: Range): Range {
  const { name, min, max, step } = parameter;
  const steps = [Math.ceil(tidy((low - min) / step)), Math.floor(tidy((high - min) / step))] as const;
  if (low >= min && high <= max && steps[0] <= steps[1]) return steps;
  const given = low === high ? low : `${low} to ${high}`;
  throw new UserError(`${name} cannot be ${given}: it goes from ${min} to ${max} in steps of ${step}.`);
}

/** Draws every parameter of the game's generator, from the range given for it or else from its usual one. */
export function drawParameters(game: Game, random: Random, ranges: Record<string, Range> = {}): Parameters {
  const names = game.parameters.map(({ name }) => name);
  const unknown = Object.keys(ranges).find((name) => !names.includes(name));
  if (unknown) throw new UserError(`${game.id} has no parameter "${unknown}". It has: ${names.join(', ')}.`);
  return Object.fromEntries(
    game.parameters.map((parameter) => {
      const [first, last] = legalSteps(parameter, ranges[parameter.name] ?? parameter.usual);
      return [parameter.name, tidy(parameter.min + (first + random.below(last - first + 1)) * parameter.step)];
    }),
  );
}
