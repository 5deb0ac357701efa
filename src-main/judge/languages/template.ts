import type { Language } from '../../../src-shared/language.ts';

/** What the placeholders stand for. A list replaces a whole word. */
export type Values = Record<string, string | string[]>;

const placeholder = /\{(\w+)\}/g;

const fill = (text: string, values: Values): string =>
  text.replace(placeholder, (whole, name: string) => (Object.hasOwn(values, name) ? String(values[name]) : whole));

export function expand(words: readonly string[], values: Values): string[] {
  return words.flatMap((word) => {
    const whole = values[/^\{(\w+)\}$/.exec(word)?.[1] ?? ''];
    return Array.isArray(whole) ? whole : fill(word, values);
  });
}

/** A language's variables, less those whose placeholders have no value at this step. */
export function expandEnv({ env = {} }: Language, values: Values): Record<string, string> {
  const known = Object.entries(env).filter(([, text]) =>
    [...text.matchAll(placeholder)].every(([, name]) => name in values),
  );
  return Object.fromEntries(known.map(([name, text]) => [name, fill(text, values)]));
}

export function mentions({ compile = [], run, env = {} }: Language, ...names: string[]): boolean {
  return [...compile, ...run, ...Object.values(env)].some((word) => names.some((name) => word.includes(`{${name}}`)));
}

export function flagsOf({ flags = [], systemFlags }: Language): string[] {
  return [...flags, ...(systemFlags?.[process.platform] ?? [])];
}

/** How a runtime is told about the memory limit. */
export function memoryValues(memoryMb: number, largeStack: boolean): Values {
  const limit = Math.ceil(memoryMb);
  const usualStackKb = process.platform === 'win32' ? 900 : 7000;
  return {
    memoryMb: String(limit),
    // The rest is for the runtime itself.
    heapMb: String(Math.max(limit - 64, Math.ceil(limit / 2), 24)),
    // No runtime takes more than a gigabyte of stack.
    threadStackMb: String(Math.min(limit, 1024)),
    stackKb: String(largeStack ? Math.min(limit, 1024) * 1000 : usualStackKb),
  };
}
