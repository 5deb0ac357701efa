/*
 * Expanded LaTeX as HTML. Formulas are only marked: whoever shows the statement typesets them. A command that is not
 * known gives way to its arguments. The result is no more trusted than any HTML.
 */
import { parseLigatures } from '@unified-latex/unified-latex-util-ligatures';
import { escapeHtml } from '../../../../../src-shared/page.ts';
import { markedFormula, textOf } from '../../../../../src-shared/statement-markup.ts';
import { preformatted } from '../samples.ts';
import { isCommand, type Node, parse, printRaw, skipSpaces, take, takeWords } from './syntax.ts';
import { endsRow, split, table } from './tables.ts';
import { accents, environments, headings, layout, lengths, sections, switches, symbols, wrappers } from './words.ts';

const picture = (name: string): string => `<img src="${escapeHtml(name.replace(/[{}"]|\\(?=_)/g, ''))}" alt="">`;

/** A label may come after a reference to it, so this stands in for its number until the end. */
const reference = (label: string): string => `\uE000${Buffer.from(label).toString('hex')}\uE001`;

const isPlainText = (node: Node | undefined): boolean => node?.type === 'string' && !/^["{}$]$/.test(node.content);

class Page {
  title = '';
  readonly unknown = new Set<string>();
  private readonly lacks: Set<string>;
  private readonly footnotes: string[] = [];
  private readonly counts = new Map<string, number>();
  private readonly labels = new Map<string, { kind: string; number: string }>();
  /** What a \label here would name. */
  private current = { kind: '', number: '' };
  private float = 'Figure';
  /** The items so far of the list that we are in, if it is numbered. */
  private items: number | null = null;
  /** In typewriter type, dashes and quotes stay as they are. */
  private literal = false;

  constructor(lacks: Set<string>) {
    this.lacks = lacks;
  }

  whole(source: string): string {
    const body = this.convert(parse(source));
    const notes = this.footnotes.map((note) => `<li>${note}</li>`).join('');
    return `<p>${body}${notes && `<hr><ol>${notes}</ol>`}`
      .replace(/(\uE002?)\uE000(\w*)\uE001/g, (_, named: string, code: string) => {
        const name = Buffer.from(code, 'hex').toString();
        const label = this.labels.get(name);
        if (!label?.number) this.lacks.add(`the number of \\ref{${name}}, which has no \\label`);
        return label?.number ? `${named && label.kind ? `${label.kind} ` : ''}${label.number}` : '??';
      })
      .replace(/<p>\s*(?=<(p|h\d|hr|ul|ol|div|table|pre|figure|blockquote)\b|$)/g, '')
      .normalize();
  }

  private convert(given: Node[] | null): string {
    const nodes = [...(given ?? [])];
    let html = '';
    for (let node; (node = nodes.shift());) html += this.piece(node, nodes);
    return html;
  }

  private piece(node: Node, rest: Node[]): string {
    switch (node.type) {
      case 'string':
        return this.text(node, rest);
      case 'whitespace':
        return ' ';
      case 'parbreak':
        return '<p>';
      case 'group':
        return this.convert(node.content);
      case 'verb':
        return `<code>${escapeHtml(node.content)}</code>`;
      case 'verbatim':
        return `${preformatted(node.content.replace(/^[ \t]*\n|\n[ \t]*$/g, ''))}<p>`;
      case 'inlinemath':
      case 'displaymath':
        return this.formula(printRaw(node.content), node.type === 'inlinemath' ? 'inline' : 'display');
      case 'environment':
      case 'mathenv':
        return this.environment(printRaw(node.env), [...node.content]);
      case 'macro':
        return this.command(node.content, rest);
      default:
        return '';
    }
  }

  private text(first: Node, rest: Node[]): string {
    const run = [first];
    if (!isPlainText(first)) return { '"': escapeHtml('"'), $: '<span>$</span>' }[printRaw(first)] ?? '';
    while (isPlainText(rest[0])) run.push(...rest.splice(0, 1));
    return escapeHtml(this.literal ? printRaw(run).replaceAll('~', '\u00a0') : printRaw(parseLigatures(run)));
  }

  private count(kind: string): string {
    const number = (this.counts.get(kind) ?? 0) + 1;
    this.counts.set(kind, number);
    this.current = { kind, number: String(number) };
    return String(number);
  }

  /** Takes the labels out of a formula, and says what KaTeX has other words for. */
  private plainFormula(source: string): string {
    return source
      .replace(/\\label\s*\{([^{}]*)\}/g, (_, name: string) => (this.labels.set(name.trim(), this.current), ''))
      .replace(/\\(eq)?ref\s*\{([^{}]*)\}/g, (_, eq, name: string) => (eq ? `(${reference(name)})` : reference(name)))
      .replace(/\\(mbox|textsc|textsl)\b/g, '\\text')
      .replace(/\\(ensuremath|nonumber|notag)\b/g, '')
      .replace(/\\t(?=\s*\{)/g, '\\texttt');
  }

  private formula(source: string, mode: 'inline' | 'display'): string {
    return markedFormula(this.plainFormula(source), mode);
  }

  private equations(name: string, numbered: boolean, body: Node[]): string {
    if (name === 'alignat') take(body, 'm');
    const rows = split(body, (node) => name !== 'equation' && endsRow(node)).filter((row) => printRaw(row).trim());
    const lines = rows.map((row, index) => {
      const source = name === 'eqnarray' ? printRaw(row).replace(/(&[^&]*)&/, '$1') : printRaw(row);
      const tag = /\\tag\*?\{([^{}]*)\}/.exec(source)?.[1];
      if (tag) this.current = { kind: 'Equation', number: escapeHtml(tag) };
      const bare =
        !numbered || tag || /\\no(number|tag)/.test(source) || (name === 'multline' && index < rows.length - 1);
      return this.plainFormula(bare ? source : `${source}\\tag{${this.count('Equation')}}`);
    });
    const kind = /gather|multline/.test(name) ? 'gather*' : 'align*';
    const source = lines.join('\\\\');
    return markedFormula(name === 'equation' ? source : `\\begin{${kind}}${source}\\end{${kind}}`, 'display');
  }

  private environment(written: string, body: Node[]): string {
    const name = environments.has(written) ? written : written.replace('*', '');
    if (/^(display)?math$/.test(name)) return this.formula(printRaw(body), name === 'math' ? 'inline' : 'display');
    if (/^(equation|(fl)?align(at)?|eqnarray|gather|multline)$/.test(name))
      return this.equations(name, name === written, body);
    if (headings.has(name)) return `<h2>${headings.get(name)}</h2><p>${this.convert(body)}`;
    if (switches.has(name)) return this.command(name, body) + this.convert(body);
    if (!environments.has(name) && !layout.has(name)) this.unknown.add(`\\begin{${written}}`);
    const [tag, signature] = environments.get(name) ?? ['div', 'o'];
    take(body, signature);
    if (tag === 'table') return table(body, (cell) => this.convert(cell));
    const { items, float, current } = this;
    if (tag === 'ol' || tag === 'ul') this.items = tag === 'ol' ? 0 : null;
    if (/figure$|table$/.test(name))
      this.float = name.startsWith('sub') ? 'Part' : /table/.test(name) ? 'Table' : 'Figure';
    if (this.float !== 'Part') this.counts.delete('Part');
    const html = `<${tag}>${this.convert(body)}</${tag.split(' ')[0]}><p>`;
    Object.assign(this, { items, float, current });
    return html;
  }

  private inside(tag: string, nodes: Node[] | null): string {
    const { literal } = this;
    this.literal ||= tag === 'code';
    const html = this.convert(nodes);
    this.literal = literal;
    return `<${tag}>${html}</${tag}>`;
  }

  private caption(float: string, text: Node[] | null, starred: boolean): string {
    let name = starred ? '' : `${float} ${this.count(float)}: `;
    if (float === 'Part' && !starred) {
      const letter = String.fromCharCode(96 + Number(this.current.number));
      this.current = { kind: 'Figure', number: `${(this.counts.get('Figure') ?? 0) + 1}${letter}` };
      name = `(${letter}) `;
    }
    return `<figcaption>${name}${this.convert(text)}</figcaption>`;
  }

  private accented(mark: string, rest: Node[]): string {
    skipSpaces(rest);
    if (rest[0]?.type === 'macro' && rest[1]?.type === 'whitespace') rest.splice(1, 1);
    const [letter = '', ...more] = this.convert(take(rest, 'm')[0]).replace(/^ı/, 'i').replace(/^ȷ/, 'j');
    return letter && letter + mark + more.join('');
  }

  private command(name: string, rest: Node[]): string {
    const [wrapper, switched, section, accent] = [wrappers, switches, sections, accents].map((tags) => tags.get(name));
    if (wrapper) return this.inside(wrapper, take(rest, 'm')[0]);
    if (accent) return this.accented(accent, rest) || escapeHtml(name.replace(/[a-z]/i, ''));
    if (switched) {
      // Authors write \bf{so} for that word alone.
      if (rest[0]?.type === 'group') return this.inside(switched, rest.splice(0, 1));
      skipSpaces(rest);
      const end = rest.findIndex((node) => /^(small|big)$/.test(switched) && isCommand(node, 'normalsize'));
      return this.inside(switched, rest.splice(0, end < 0 ? rest.length : end));
    }
    if (section) {
      const html = this.inside(section, take(rest, 's o m')[2]);
      // Sections are shown without numbers, so they are referred to by name.
      this.current = { kind: 'Section', number: `“${html.replace(/<[^>]*>/g, '')}”` };
      return `${html}<p>`;
    }
    if (headings.has(name)) return `<h2>${headings.get(name)}</h2><p>`;
    return this.special(name, rest) ?? this.symbol(name, rest);
  }

  private special(name: string, rest: Node[]): string | undefined {
    switch (name) {
      case '\\':
        take(rest, 's !o');
        return '<br>';
      case 'problemname':
        if (rest[rest[0]?.type === 'whitespace' ? 1 : 0]?.type === 'group')
          this.title = this.convert(take(rest, 'm')[0]);
        return '';
      case 'item': {
        const [term] = take(rest, 'o');
        if (!term && this.items !== null) this.current = { kind: 'Item', number: String(++this.items) };
        return term ? `<li>${this.inside('b', term)} ` : '<li>';
      }
      case 'ensuremath':
      case 'num':
        return this.formula(takeWords(rest, 'o m')[1], 'inline');
      case 'footnote':
        return `<sup>${this.footnotes.push(this.convert(take(rest, 'o m')[1]))}</sup>`;
      case 'footnotemark':
        return `<sup>${this.footnotes.length + 1}</sup>`;
      case 'footnotetext':
        this.footnotes.push(this.convert(take(rest, 'o m')[1]));
        return '';
      case 'epigraph': {
        const [saying, author] = take(rest, 'm m');
        return `<blockquote>${this.convert(saying)}<footer>— ${this.convert(author)}</footer></blockquote><p>`;
      }
      case 'includegraphics':
      case 'includesvg':
        return picture(takeWords(rest, 's o m')[2]);
      case 'illustration': {
        const [, , file] = takeWords(rest, 'o m m');
        return `<figure>${picture(file)}${this.inside('figcaption', take(rest, 'm')[0])}</figure><p>`;
      }
      case 'caption':
      case 'subcaption':
      case 'captionof': {
        const [star, kind] = takeWords(rest, name === 'captionof' ? 's m' : 's');
        const float = name === 'subcaption' ? 'Part' : kind ? (kind === 'table' ? 'Table' : 'Figure') : this.float;
        return this.caption(float, take(rest, 'o m')[1], Boolean(star));
      }
      case 'label':
        this.labels.set(takeWords(rest, 'm')[0], this.current);
        return '';
      case 'ref':
      case 'nameref':
        return reference(takeWords(rest, 's m')[1]);
      case 'eqref':
        return `(${reference(takeWords(rest, 'm')[0])})`;
      case 'autoref':
      case 'cref':
      case 'Cref':
        return `\uE002${reference(takeWords(rest, 's m')[1])}`;
      case 'symbol':
      case 'char': {
        const code = takeWords(rest, 'm')[0];
        if (code === '`') return escapeHtml(takeWords(rest, 'm')[0].replace(/^\\/, ''));
        return code.replace(/^(\d{1,5})([^]*)|[^]*/, (_, digits, more) =>
          digits ? `&#${digits};${escapeHtml(more)}` : '',
        );
      }
      case 'undrawn':
        this.lacks.add(`a drawing in LaTeX (${takeWords(rest, 'm')[0]})`);
        return '';
      case 'begin':
      case 'end':
        this.unknown.add(`\\${name}{${takeWords(rest, 'm')[0]}} without its ${name === 'end' ? 'beginning' : 'end'}`);
        return '';
      default:
        return undefined;
    }
  }

  private symbol(name: string, rest: Node[]): string {
    if (layout.has(name)) return (take(rest, layout.get(name) ?? ''), '');
    if (lengths.has(name)) {
      const [length = ''] = /^[\s=]*-?[\d.]+\s?[a-z]{2}/.exec(printRaw(rest.slice(0, 8))) ?? [];
      for (let left = length.length; left > 0;) left -= printRaw(rest.splice(0, 1)).length;
      return '';
    }
    if (/^[\s,;:]$/.test(name)) return ' ';
    // Set apart, a dollar sign is not taken for the start of a formula.
    if (!/^[a-z]/i.test(name)) return `<span>${escapeHtml(name)}</span>`;
    const [known] = parseLigatures([{ type: 'macro', content: name }]);
    const html = symbols.get(name) ?? (known.type === 'string' ? escapeHtml(known.content) : undefined);
    if (html === undefined) this.unknown.add(`\\${name}`);
    if (html === undefined) take(rest, 's !o');
    else if (!html.startsWith('{{')) skipSpaces(rest);
    return html ?? '';
  }
}

export interface Converted {
  html: string;
  /** That of \problemname, as plain text. */
  title: string;
  /** Commands that were passed over. */
  unknown: string[];
}

/** What had to be left out is added to `lacks`. */
export function toHtml(source: string, lacks: Set<string>): Converted {
  const page = new Page(lacks);
  const html = page.whole(source);
  return { html, title: textOf(page.title).replace(/\s+/g, ' ').trim().normalize(), unknown: [...page.unknown] };
}
