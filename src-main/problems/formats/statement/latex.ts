/*
 * The LaTeX that statements are written in, as HTML. Formulas are only marked: whoever shows the statement typesets
 * them. A command that is not known gives way to its arguments. The result is no more trusted than any HTML.
 */
import { escapeHtml } from '../../../../src-shared/page.ts';
import { preformatted } from './samples.ts';
import { expandMacros, TexReader } from './tex-reader.ts';
import { accents, headings, ligatures, skipped, skippedAtBegin, switches, symbols, wrappers } from './tex-words.ts';

const maxDepth = 40;

interface Context {
  depth: number;
  /** In typewriter type, dashes and quotes stay as they are. */
  literal: boolean;
  /** The drawings that were left out. */
  undrawn: Set<string>;
}

/** `source` is TeX. */
export const formula = (source: string, mode: 'inline' | 'display'): string =>
  `<span data-tex="${mode}">${escapeHtml(source.replace(/\\label\{[^{}]*\}/g, '').replaceAll('\\mbox', '\\text'))}</span>`;

const picture = (name: string): string => `<img src="${escapeHtml(name.trim())}" alt="">`;

function split(source: string, separator: string): string[] {
  const reader = new TexReader(source);
  const parts: string[] = [];
  while (!reader.ended) parts.push(reader.until(separator));
  return parts;
}

function table(body: string, context: Context): string {
  const rows = split(body.replace(/\\(hline|toprule|midrule|bottomrule)\b/g, ''), '\\\\').filter((row) => row.trim());
  const cell = (source: string): string => {
    const reader = new TexReader(source.trim());
    const span = reader.take(/\\multicolumn/y) ? Number([reader.argument(), reader.argument()][0]) || 1 : 1;
    return `<td colspan="${span}">${convert(reader.text.slice(reader.at), context)}</td>`;
  };
  return `<table>${rows.map((row) => `<tr>${split(row, '&').map(cell).join('')}</tr>`).join('')}</table><p>`;
}

function environment(reader: TexReader, context: Context): string {
  const fullName = reader.argument();
  const name = fullName.replace('*', '');
  const end = `\\end{${fullName}}`;
  if (/^([vV]erbatim|lstlisting|alltt|comment|tikzpicture|picture)$/.test(name)) {
    if (name === 'lstlisting') reader.option();
    const text = reader.verbatimUntil(end);
    if (name.endsWith('picture')) context.undrawn.add(name);
    return /comment|picture/.test(name) ? '' : `${preformatted(text.replace(/^\s*\n|\n\s*$/g, ''))}<p>`;
  }
  const inner = new TexReader(reader.until(end, `\\begin{${fullName}}`));
  if (/^(equation|displaymath|multline)$/.test(name)) return formula(inner.text, 'display');
  if (/^(align|eqnarray|gather)$/.test(name)) return formula(`\\begin{aligned}${inner.text}\\end{aligned}`, 'display');
  inner.option();
  for (let count = skippedAtBegin.get(name) ?? 0; count > 0; count--) inner.argument();
  const body = inner.text.slice(inner.at);
  if (/^(tabularx?|longtable)$/.test(name)) return table(body, context);
  if (headings.has(name)) return `<h2>${headings.get(name)}</h2><p>${convert(body, context)}`;
  const tag = /^(itemize|description)$/.test(name)
    ? 'ul'
    : name === 'enumerate'
      ? 'ol'
      : /^quot/.test(name)
        ? 'blockquote'
        : 'div';
  return `<${tag}${/^(center|figure)$/.test(name) ? ' align="center"' : ''}>${convert(body, context)}</${tag}><p>`;
}

function command(name: string, reader: TexReader, context: Context): string {
  const inside = (tag: string, source: string): string =>
    `<${tag}>${convert(source, { ...context, literal: context.literal || tag === 'code' })}</${tag}>`;
  const [wrapper, switched] = [wrappers.get(name), switches.get(name)];
  if (name === 'begin') return environment(reader, context);
  if (name === 'verb') return `<code>${escapeHtml(reader.verbatimUntil(reader.take(/./y)?.[0] ?? '|'))}</code>`;
  if (name === 'ensuremath') return formula(reader.argument(), 'inline');
  if (name === 'footnote') return ` (${convert(reader.argument(), context)})`;
  if (name === 'item') return reader.take(/(?=\s*\[)/y) ? `<li>${inside('b', reader.option() ?? '')} ` : '<li>';
  if (switched && !reader.take(/(?=\{)/y)) return inside(switched, reader.verbatimUntil('\0').trimStart());
  if (wrapper ?? switched)
    return inside(wrapper ?? switched ?? '', reader.argument()) + (/^h\d/.test(wrapper ?? '') ? '<p>' : '');
  if (headings.has(name)) return `<h2>${headings.get(name)}</h2><p>`;
  if (symbols.has(name)) return symbols.get(name) ?? '';
  if (accents.has(name)) return convert(reader.argument(), context) + accents.get(name);
  reader.option();
  if (name === 'includegraphics') return picture(reader.argument());
  if (name === 'illustration') {
    const [, file, caption] = [reader.argument(), reader.argument(), reader.argument()];
    return `<figure>${picture(file)}${inside('figcaption', caption)}</figure><p>`;
  }
  for (let count = skipped.get(name) ?? 0; count > 0; count--) reader.argument();
  return '';
}

function piece(reader: TexReader, context: Context): string {
  if (reader.take(/\$\$/y)) return formula(reader.until('$$'), 'display');
  if (reader.take(/\$/y)) return formula(reader.until('$'), 'inline');
  if (reader.take(/\\\[/y)) return formula(reader.until('\\]'), 'display');
  if (reader.take(/\\\(/y)) return formula(reader.until('\\)'), 'inline');
  if (reader.take(/\\\\\*?(\[[\w. -]*\])?/y)) return '<br>';
  if (reader.take(/\{/y)) return convert(reader.until('}', '{'), context);
  if (reader.take(/\n\s*\n/y)) return '<p>';
  if (reader.take(/\}|\\[-/!]|\\[\^~](?=$)/y)) return '';
  if (reader.take(/\\[\s,;:]/y)) return ' ';
  const name = reader.take(/\\([a-z]+)\*?|\\([`'^~"])(?!\{\})/iy);
  if (name) return command(name[1] ?? name[2], reader, context);
  // Set apart, a dollar sign is not taken for the start of a formula.
  const escaped = reader.take(/\\(.)/y);
  if (escaped) return `<span>${escapeHtml(escaped[1])}</span>`;
  const [text] = reader.take(/---?|``|''|<<|>>|[^-`'<>~\\${}\n]+|[^]/y) ?? [''];
  return (context.literal && text !== '~' ? undefined : ligatures.get(text)) ?? escapeHtml(text);
}

function convert(source: string, outer: Context): string {
  if (outer.depth > maxDepth) return escapeHtml(source);
  const context = { ...outer, depth: outer.depth + 1 };
  const reader = new TexReader(source);
  let html = '';
  while (!reader.ended) html += piece(reader, context);
  return html;
}

/** Comments go first, since a brace or a dollar sign in one would mislead all that follows. */
const commentOrKept =
  /\\begin\{([vV]erbatim|lstlisting)\}[^]*?(?:\\end\{\1\}|$)|\\verb(\S).*?\2|\\url\{[^{}]*\}|\\.|%.*(?:\n[ \t]*(?=\S))?/g;

export function latexToHtml(source: string): { html: string; undrawn: string[] } {
  const undrawn = new Set<string>();
  const bare = source.replace(commentOrKept, (text) => (text.startsWith('%') ? '' : text));
  const html = `<p>${convert(expandMacros(bare), { depth: 0, literal: false, undrawn })}`;
  return {
    html: html.replace(/<p>\s*(?=<(p|h\d|ul|ol|div|table|pre|figure)\b|$)/g, '').normalize(),
    undrawn: [...undrawn],
  };
}
