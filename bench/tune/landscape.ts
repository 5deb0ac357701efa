// A made-up program for the tuner: a known function of its knobs, seen only through noisy tests.
import { Random } from '../../src-shared/games/random.ts';
import { type Knob, parseKnobs, placeOf, type Settings, settingsAt } from '../../src-shared/tune/knobs.ts';
import { median } from '../report.ts';

export interface Shape {
  name: string;
  knobs: string[];
  /** How far from the best these settings are: 0 there, and above 0 elsewhere. `places` has each knob from 0 to 1. */
  gap(places: number[], settings: Settings): number;
  /** The deviation of one run's log score. Typical random settings lose 0.1. */
  noise: number;
  /** One run in twenty is four times as far off. */
  outliers?: boolean;
}

export interface Landscape {
  name: string;
  knobs: Knob[];
  /** The mean log score that these settings give away, against the best. */
  loss(settings: Settings): number;
  /** A run's log score, less the test's own level. The same run always gives the same. */
  relative(settings: Settings, test: string): number;
  /** A run's score. Tests differ far more than settings do. */
  score(settings: Settings, test: string): number;
}

export const reals = (count: number): string[] => Array.from({ length: count }, (_, index) => `X${index}=0.0..1.0`);
export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A fraction that depends on the text alone. `Random` takes too long to start for each run. */
function fractionOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x85ebca6b);
    hash ^= hash >>> 13;
  }
  hash = Math.imul(hash ^ (hash >>> 16), 0xc2b2ae35);
  return (((hash ^ (hash >>> 16)) >>> 0) + 0.5) / 2 ** 32;
}

const normalOf = (text: string): number =>
  Math.sqrt(-2 * Math.log(fractionOf(`r${text}`))) * Math.cos(2 * Math.PI * fractionOf(`a${text}`));

export function landscapeOf(shape: Shape): Landscape {
  const knobs = parseKnobs(shape.knobs);
  const placesOf = (settings: Settings): number[] => knobs.map((knob) => placeOf(knob, settings[knob.name]));
  const gap = (settings: Settings): number => shape.gap(placesOf(settings), settings);
  const random = new Random('typical');
  const anywhere = (): number[] => knobs.map(() => random.fraction());
  const typical = median(Array.from({ length: 999 }, () => gap(settingsAt(knobs, anywhere())))) || 1;
  const loss = (settings: Settings): number => (0.1 * gap(settings)) / typical;

  function relative(settings: Settings, test: string): number {
    const run = `${test} ${knobs.map(({ name }) => settings[name]).join()}`;
    const luck = normalOf(run) * (shape.outliers && fractionOf(`o${run}`) < 0.05 ? 4 : 1);
    // Each test has a taste of its own, so the best settings for a few tests are not the best for all.
    const taste = sum(placesOf(settings).map((place, knob) => (place - 0.5) * normalOf(`${knob} ${test}`)));
    const sensitivity = 0.5 + fractionOf(`s${test}`);
    return shape.noise * (luck + taste / Math.sqrt(knobs.length)) - sensitivity * loss(settings);
  }
  const score = (settings: Settings, test: string): number =>
    1e6 * Math.exp(0.5 * normalOf(`l${test}`) + relative(settings, test));
  return { name: shape.name, knobs, loss, relative, score };
}
