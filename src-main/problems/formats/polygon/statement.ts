import { posix } from 'node:path';
import type { Statement } from '../../../../src-shared/statement.ts';
import { readStatement } from '../statement/read.ts';
import { plainSample } from '../statement/samples.ts';
import type { Tree } from '../tree.ts';
import type { Element } from './xml.ts';

const styles: Record<string, string> = { tt: 'code', bf: 'b', it: 'i', underline: 'u', striked: 's' };

/** Polygon's pages get their meaning from a style sheet and MathJax, and a statement is shown with neither. */
function plainHtml(page: string): string {
  const start = page.search(/<div class="legend">/i);
  const samples = page.search(/<div class="sample-tests">/i);
  const note = page.search(/<div class="note">/i);
  const text =
    samples < 0 ? page : `${page.slice(0, samples)}{{remainingsamples}}${note > samples ? page.slice(note) : ''}`;
  return text
    .slice(Math.max(0, start))
    .replace(/\${6}([^$]+)\${6}/g, '<span data-tex="display">$1</span>')
    .replace(/\${3}([^$]+)\${3}/g, '<span data-tex="inline">$1</span>')
    .replaceAll('$', '<span>$</span>')
    .replace(/<div class="section-title">([^<]*)<\/div>/gi, '<h2>$1</h2>')
    .replace(
      /<span class="tex-font-style-(tt|bf|it|underline|striked)">([^<]*)<\/span>/gi,
      (_, style, inner) => `<${styles[style]}>${inner}</${styles[style]}>`,
    );
}

/** `tested` are the samples among the tests, for a package that has none to display. */
export async function polygonStatement(tree: Tree, root: Element, tested: Uint8Array[][]): Promise<Statement> {
  const rank = (statement: Element): number =>
    ['.html', '.md', '.pdf', '.tex'].indexOf(posix.extname(statement.get('@path'))) +
    (statement.get('@language') === 'english' ? 0 : 10);
  const [chosen]: (Element | undefined)[] = root
    .all('statements/statement')
    .filter((statement) => tree.has(statement.get('@path')) && /\.(html|md|pdf|tex)$/.test(statement.get('@path')))
    .sort((a, b) => rank(a) - rank(b));

  const displayed: Uint8Array[][] = [];
  for (const path of tree
    .list(`statements/${chosen?.get('@language')}`)
    .filter((path) => /\/example\.\d+$/.test(path))) {
    displayed.push([await tree.read(path), ...(tree.has(`${path}.a`) ? [await tree.read(`${path}.a`)] : [])]);
  }
  const samples = (displayed.length > 0 ? displayed : tested).map(([input, output], index) =>
    plainSample(index + 1, input, output ?? null),
  );
  if (!chosen) return readStatement(tree, undefined, samples);
  const path = chosen.get('@path');
  const text = path.endsWith('.pdf') ? '' : await tree.text(path);
  return readStatement(tree, { path, text: path.endsWith('.html') ? plainHtml(text) : text }, samples);
}
