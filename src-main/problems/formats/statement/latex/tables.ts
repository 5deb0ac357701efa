import { isCommand, type Node, printRaw, take, takeWords } from './syntax.ts';
import { layout } from './words.ts';

export function split(nodes: Node[], isSeparator: (node: Node) => boolean): Node[][] {
  const parts: Node[][] = [[]];
  for (const node of nodes) {
    if (isSeparator(node)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts;
}

export const endsRow = (node: Node): boolean => isCommand(node, '\\') || isCommand(node, 'tabularnewline');
export const endsCell = (node: Node): boolean => node.type === 'string' && node.content === '&';

/** Drops the rules and spaces before a cell's content. */
function skipRules(cell: Node[]): void {
  for (let [first] = cell; first; [first] = cell) {
    const rule = first.type === 'macro' && /line|rule|color$|head$/.test(first.content) && layout.get(first.content);
    if (typeof rule !== 'string' && first.type !== 'whitespace' && first.type !== 'parbreak') return;
    cell.shift();
    take(cell, rule || '');
  }
}

function takeSpan(cell: Node[], command: string, signature: string): number {
  skipRules(cell);
  if (!isCommand(cell[0], command)) return 1;
  cell.shift();
  const [count] = takeWords(cell, signature).filter((word) => /^\d+$/.test(word));
  cell.unshift(...(take(cell, 'm')[0] ?? []));
  return Math.min(100, Number(count) || 1);
}

/** The body of a tabular, as HTML. */
export function table(body: Node[], convert: (nodes: Node[]) => string): string {
  /** For each column, the first row that no cell above reaches into. */
  const freeFrom: number[] = [];
  const rows = split(body, endsRow).filter((row) => {
    if (/^\*?\[-?[\d.]+ ?[a-z]{2}\]/.test(printRaw(row.slice(0, 8)))) take(row, 's o');
    skipRules(row);
    return row.length > 0;
  });
  const html = rows.map((row, index) => {
    let column = 0;
    const cells = split(row, endsCell).map((cell) => {
      const [width, height] = [takeSpan(cell, 'multicolumn', 'm m'), takeSpan(cell, 'multirow', 'o m o m o')];
      const [at, content] = [column, convert(cell).trim()];
      column += width;
      if (freeFrom[at] > index && !content) return '';
      for (let inner = at; inner < column; inner++) freeFrom[inner] = index + height;
      return `<td colspan="${width}"${height > 1 ? ` rowspan="${height}"` : ''}>${content}</td>`;
    });
    return `<tr>${cells.join('')}</tr>`;
  });
  return `<table>${html.join('')}</table><p>`;
}
