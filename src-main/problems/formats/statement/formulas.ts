import katex from 'katex';
import { formulaOptions, textOf } from '../../../../src-shared/statement-markup.ts';

/** The beginnings of the marked formulas that KaTeX cannot typeset. */
export function faultyFormulas(html: string): string[] {
  const faulty = new Set<string>();
  // As on the page, a formula may use what an earlier one has defined.
  const macros = {};
  for (const [, mode, marked] of html.matchAll(/<span data-tex="(\w+)">([^<]*)<\/span>/g)) {
    const source = textOf(marked);
    try {
      katex.renderToString(source, {
        ...formulaOptions,
        macros,
        output: 'mathml',
        throwOnError: true,
        displayMode: mode === 'display',
      });
    } catch {
      faulty.add(
        `$${source
          .trim()
          .replace(/\s+/g, ' ')
          .replace(/(?<=^.{40}).+/, '…')}$`,
      );
    }
  }
  return [...faulty];
}
