import { posix } from 'node:path';
import type { Tree } from '../../tree.ts';
import type { Patience } from '../limits.ts';
import { expand, type Files } from './expand.ts';
import { type Converted, toHtml } from './html.ts';

export interface Latex extends Converted {
  /** What is left out, each in a few words. */
  lacks: string[];
}

/** Throws `Unreadable`. */
export function latexToHtml(source: string, files: Files = () => undefined): Latex {
  const lacks = new Set<string>();
  return { ...toHtml(expand(source, files, lacks), lacks), lacks: [...lacks] };
}

/** Reads a statement with the files that it takes in. `fill` puts the package's constants into each. */
export async function readLatex(
  tree: Tree,
  { path, text, fill = (plain) => plain }: { path: string; text: string; fill?: (text: string) => string },
  patiently: Patience,
): Promise<Latex> {
  const read = new Map<string, string>();
  // Files are read asynchronously and LaTeX is not, so each go finds out which files the next one needs.
  for (;;) {
    const wanted = new Set<string>();
    const files: Files = (name) => {
      const choices = [posix.dirname(path), '.'].flatMap((folder) =>
        [`${name}.tex`, name].map((file) => posix.join(folder, file)),
      );
      const found = choices.find((choice) => tree.has(choice));
      if (found && !read.has(found)) wanted.add(found);
      return found && (read.get(found) ?? '');
    };
    try {
      const latex = patiently(() => latexToHtml(fill(text), files));
      if (wanted.size === 0) return latex;
    } catch (error) {
      if (wanted.size === 0) throw error;
    }
    for (const file of wanted) read.set(file, fill(await tree.text(file)));
  }
}
