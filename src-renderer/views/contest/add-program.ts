import { shallowRef } from 'vue';
import type { ContestProblem } from '../../../src-shared/contract/contest-types.ts';

/** Setting it opens the dialog that adds programs, with these paths chosen. */
export const programsToAdd = shallowRef<string[] | null>(null);

/** The problem that a program's name points to, or else the name of a folder above it. */
export function guessProblem(path: string, problems: readonly ContestProblem[]): string | null {
  for (const part of path.toLowerCase().split(/[\\/]/).slice(-2).reverse()) {
    const words = part.replace(/\.[^.]*$/, '').split(/[^\p{L}\p{N}]+/u);
    const named = problems.filter(
      ({ id }) => words.includes(id.toLowerCase()) || (id.length > 3 && part.includes(id.toLowerCase())),
    );
    if (named.length === 1) return named[0].id;
  }
  return problems.length === 1 ? problems[0].id : null;
}
