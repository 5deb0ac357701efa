// How settings reach a program: as environment variables, and in place of {NAME} in its arguments and flags.
import { join } from 'shlex';
import { UserError } from '../errors.ts';
import type { Knob, Settings } from './knobs.ts';

export interface Launch {
  args: string[];
  flags: string[];
  env: Record<string, string>;
}

/** Doubled braces stand for single ones. */
const placeholder = /\{(\{[a-z_]\w*\})\}|\{([a-z_]\w*)\}/gi;

export const namesIn = (words: readonly string[]): string[] =>
  words.flatMap((word) => [...word.matchAll(placeholder)].flatMap(([, , name]) => name ?? []));

export const allNamesIn = ({ args, flags, env }: Launch): string[] =>
  namesIn([...args, ...flags, ...Object.values(env)]);

export function checkTemplate(template: Launch, knobs: readonly Knob[], defaults: Settings): void {
  const names = knobs.map(({ name }) => name);
  const known = `The knobs are ${names.join(', ')}.`;
  const stray = allNamesIn(template).find((name) => !names.includes(name));
  if (stray)
    throw new UserError(`{${stray}} is not a knob. ${known} Add it, or write {{${stray}}} for the text itself.`);
  const spare = Object.keys(defaults).find((name) => !names.includes(name));
  if (spare) throw new UserError(`There is a default for ${spare}, which is not a knob. ${known}`);
}

/** Whatever names a knob that has no value is left out, and so is the option that it was the value of. */
export function launchOf(template: Launch, settings: Settings): Launch {
  const isUnset = (word: string): boolean => namesIn([word]).some((name) => !Object.hasOwn(settings, name));
  const fill = (word: string): string =>
    word.replace(placeholder, (_, literal: string | undefined, name: string) => literal ?? String(settings[name]));
  const isItsOption = (word: string, next = '-'): boolean =>
    /^--?[a-z][\w-]*$/i.test(word) && !next.startsWith('-') && isUnset(next);
  const filled = (words: string[]): string[] =>
    words.filter((word, at) => !isUnset(word) && !isItsOption(word, words[at + 1])).map(fill);
  const env = [
    ...Object.entries(template.env).flatMap(([name, value]) => (isUnset(value) ? [] : [[name, fill(value)]])),
    ...Object.entries(settings).map(([name, value]) => [name, String(value)]),
  ];
  return { args: filled(template.args), flags: filled(template.flags), env: Object.fromEntries(env) };
}

/** As the options of `judge` and `compare`, for a shell. */
export function optionsText({ args, flags, env }: Launch): string {
  return join([
    ...Object.entries(env).flatMap((pair) => ['--env', pair.join('=')]),
    ...(flags.length > 0 ? ['--flags', join(flags)] : []),
    ...(args.length > 0 ? ['--args', join(args)] : []),
  ]);
}
