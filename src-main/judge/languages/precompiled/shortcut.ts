import type { Language } from '../../../../src-shared/language.ts';
import type { Request } from '../request.ts';
import { expandEnv, flagsOf } from '../template.ts';
import { extraReadable, type Tool, type Toolchain } from '../tools.ts';
import { sharedClasses } from './classes.ts';
import { precompiledHeader } from './headers.ts';
import type { Precompiled, Recipe } from './store.ts';

/** Something precompiled, with the arguments that make a tool use it. They go before the tool's others. */
export interface Shortcut extends Precompiled {
  args: string[];
}

/** What is about to be compiled. */
export interface Subject {
  language: Language;
  compiler: Tool;
  sources: readonly Uint8Array[];
  /** The language's, and the program's own. */
  flags: string[];
  ownFlags: string[];
  terms: Pick<Recipe, 'tools' | 'readable' | 'env' | 'portable'>;
}

export function compilerShortcut(
  { backend, flags: ownFlags = [] }: Request,
  language: Language,
  { compiler, all }: Toolchain,
  sources: readonly Uint8Array[],
): Shortcut | null {
  if (!compiler) return null;
  const env = expandEnv(language, {});
  // A variable such as CPATH may lead into the program's folder.
  if (Object.keys(env).length < Object.keys(language.env ?? {}).length) return null;
  const terms = { tools: all, readable: extraReadable(language), env, portable: !backend.sandboxed };
  const subject = { language, compiler, sources, flags: flagsOf(language), ownFlags, terms };
  return precompiledHeader(subject) ?? sharedClasses(subject);
}
