import { UserError } from '../errors.ts';

export const maxKnobs = 20;
const maxChoices = 100;
const maxEnd = 1e15;

export type Knob =
  | { name: string; kind: 'whole' | 'real'; low: number; high: number; log: boolean }
  | { name: string; kind: 'list'; choices: (number | string)[] };

/** A value for each knob, by name. */
export type Settings = Record<string, number | string>;

const number = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?`;
const range = new RegExp(String.raw`^(${number})\s*\.\.(?!\.)\s*(${number})\s*(:\s*log)?$`, 'i');

function listKnob(name: string, text: string): Knob {
  const words = text.split(',').map((word) => word.trim());
  if (words.includes('')) throw new UserError(`The list of ${name} has an empty value. Write it like a,b,c.`);
  if (words.length > maxChoices) throw new UserError(`${name} lists more than ${maxChoices} values. Give a range.`);
  const twice = words.find((word, index) => words.indexOf(word) < index);
  if (twice) throw new UserError(`${name} lists ${twice} twice.`);
  // 010 and 1.0 reach the program as they were written.
  const choices = words.map((word) => (Number.isFinite(Number(word)) && String(Number(word)) === word ? +word : word));
  const areNumbers = words.every((word) => Number.isFinite(Number(word)));
  return { name, kind: 'list', choices: areNumbers ? choices.sort((a, b) => Number(a) - Number(b)) : choices };
}

/** Reads NAME=1..9, NAME=0.1..2.5, either with :log, or NAME=a,b,c. */
export function parseKnob(text: string): Knob {
  const [, name, values] = /^\s*([a-z_]\w*)\s*=(.*)$/i.exec(text) ?? [];
  const [, lowText, highText, log] = range.exec(values?.trim() ?? '') ?? [];
  if (name && name !== '__proto__' && !lowText && values.includes(',') && !/\d\.\.|:log\s*$/i.test(values))
    return listKnob(name, values);
  if (!lowText || name === '__proto__') {
    throw new UserError(
      `Cannot read the knob ${text}. Write it like DEPTH=1..9, RATE=0.0..1.0, HEAT=0.1..100:log or MODE=a,b,c.`,
    );
  }
  const [low, high] = [Number(lowText), Number(highText)];
  if (Math.max(-low, high) > maxEnd) throw new UserError(`The ends of ${name} must lie between -1e15 and 1e15.`);
  if (low >= high) throw new UserError(`${name} goes from ${lowText} to ${highText}. Give a lower end, then a higher.`);
  if (log && low <= 0) throw new UserError(`${name} is logarithmic, so its ends must be above 0.`);
  const isWhole = [lowText, highText].every((end) => /^[-+]?\d+$/.test(end));
  return { name, kind: isWhole ? 'whole' : 'real', low, high, log: Boolean(log) };
}

export function parseKnobs(texts: readonly string[]): Knob[] {
  if (texts.length === 0) throw new UserError('There is nothing to tune. Give a knob, such as DEPTH=1..9.');
  if (texts.length > maxKnobs) throw new UserError(`Tune ${maxKnobs} knobs at most.`);
  const knobs = texts.map(parseKnob);
  const twice = knobs.find(({ name }, index) => knobs.findIndex((other) => other.name === name) < index);
  if (twice) throw new UserError(`The knob ${twice.name} is given twice.`);
  return knobs;
}

/** Whether neighbouring values can be expected to play alike. Those of a list of words cannot. */
export const isOrdered = (knob: Knob): boolean =>
  knob.kind !== 'list' || knob.choices.every((choice) => Number.isFinite(Number(choice)));

/** The ends of a range as the search sees it, where each whole number has a stretch of its own. */
function stretch(knob: Knob & { kind: 'whole' | 'real' }): [number, number] {
  const margin = knob.kind === 'whole' ? 0.5 : 0;
  const scale = knob.log ? Math.log : Number;
  return [scale(knob.low - margin), scale(knob.high + margin)];
}

/** The value at a place from 0 to 1. A real one has no more digits than tell a thousand places apart. */
export function valueAt(knob: Knob, place: number): number | string {
  const share = Math.min(1, Math.max(0, place));
  if (knob.kind === 'list')
    return knob.choices[Math.min(knob.choices.length - 1, Math.floor(share * knob.choices.length))];
  const [from, to] = stretch(knob);
  const exact = (knob.log ? Math.exp : Number)(from + share * (to - from));
  const step = 10 ** Math.floor(Math.log10(((to - from) * (knob.log ? exact : 1)) / 200));
  const rounded = knob.kind === 'whole' ? Math.round(exact) : Number((Math.round(exact / step) * step).toPrecision(15));
  return Math.min(knob.high, Math.max(knob.low, rounded)) + 0;
}

/** Where a value lies, from 0 to 1. */
export function placeOf(knob: Knob, value: number | string): number {
  if (knob.kind === 'list') return (knob.choices.indexOf(value) + 0.5) / knob.choices.length;
  const [from, to] = stretch(knob);
  return ((knob.log ? Math.log(Number(value)) : Number(value)) - from) / (to - from);
}

export function settingsAt(knobs: readonly Knob[], places: ArrayLike<number>): Settings {
  return Object.fromEntries(knobs.map((knob, index) => [knob.name, valueAt(knob, places[index])]));
}

/** "HEAT=37 MODE=a". */
export const settingsText = (settings: Settings): string =>
  Object.entries(settings)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');

/** Reads NAME=VALUE. A default need not lie in its knob's range. */
export function parseDefaults(texts: readonly string[]): Settings {
  const pairs = texts.map((text) => {
    const [, name, value] = /^\s*([a-z_]\w*)\s*=\s*(.*?)\s*$/i.exec(text) ?? [];
    if (!name) throw new UserError(`Cannot read the default ${text}. Write it as NAME=VALUE.`);
    return [name, value];
  });
  const twice = pairs.find(([name], index) => pairs.findIndex(([other]) => other === name) < index);
  if (twice) throw new UserError(`${twice[0]} has two defaults. Keep one.`);
  return Object.fromEntries(pairs);
}
