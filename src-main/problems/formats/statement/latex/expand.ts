/*
 * What TeX does before it typesets: macros, conditions and \input. unified-latex leaves these alone. They pay no heed
 * to environments or formulas, so the tree is opened node by node and written out as source, to be parsed once more.
 * What is hidden ends here, and where it is not clear whether text is hidden, it is.
 */
import { Unreadable } from '../limits.ts';
import { bracedConditions, Conditions, opensCondition } from './conditions.ts';
import { beginOf, define, endOf, hiddenEnvironment, Macros, plainMacro, takeUntil, use } from './macros.ts';
import {
  glue,
  isCommand,
  maxLength,
  type Node,
  parse,
  plainSource,
  printRaw,
  skipSpaces,
  take,
  takeWords,
  tooLong,
  verbatim,
} from './syntax.ts';
import { hiddenCommands, jurysName } from './words.ts';

/** The text of a file that the statement names, if there is one. */
export type Files = (name: string) => string | undefined;

const maxExpansions = 3000;

const text = (content: string): Node => ({ type: 'string', content });
/** Stands between a file and what follows its \input. */
const endOfFile = text('');

function opened(node: Node): Node[] | null {
  if (node.type === 'group') return [text('{'), ...[node.content].flat(), text('}')];
  if (node.type === 'inlinemath') return [text('$'), ...node.content, text('$')];
  if (node.type === 'displaymath') return [text('\\['), ...node.content, text('\\]')];
  if (node.type !== 'environment' && node.type !== 'mathenv') return null;
  const edge = (content: string): Node[] => [
    { type: 'macro', content },
    { type: 'group', content: [text(printRaw(node.env))] },
  ];
  return [...edge('begin'), ...node.content, ...edge('end')];
}

class Expander {
  private readonly nodes: Node[] = [];
  private readonly macros = new Macros();
  private readonly conditions = new Conditions(this.macros);
  private readonly counters = new Map<string, number>();
  private readonly inputs: string[] = [];
  private readonly files: Files;
  private readonly lacks: Set<string>;
  private written: string[] = [];
  private length = 0;
  private expansions = 0;
  private parsed = 0;
  private inFormula = false;
  private global = false;

  constructor(files: Files, lacks: Set<string>) {
    this.files = files;
    this.lacks = lacks;
  }

  run(source: string): string {
    this.insert(plainSource(source), 'it');
    for (let node; (node = this.next());) {
      if (node.type === 'macro' && node.escapeToken !== '') this.command(node.content);
      else this.write(printRaw(node));
    }
    return this.written.join('');
  }

  private next(): Node | undefined {
    for (let node; (node = this.nodes.shift());) {
      const inner = opened(node);
      if (node === endOfFile) this.inputs.pop();
      else if (inner) this.nodes.unshift(...inner);
      else return node;
    }
    return undefined;
  }

  private write(source: string): void {
    if (source === '{') this.macros.open();
    if (source === '}') this.macros.close();
    if (source === '$') this.inFormula = !this.inFormula;
    if (source === '\\[' || source === '\\]') this.inFormula = source === '\\[';
    if ((this.length += source.length) > maxLength) throw tooLong();
    const last = this.written.at(-1) ?? '';
    // Two formulas that meet must not read as $$.
    this.written.push(last === '$' && source === '$' ? '{}$' : glue(last, source).slice(last.length));
  }

  private insert(source: string, by: string): void {
    if (source.length > maxLength && by === 'it') throw tooLong();
    this.parsed += source.length;
    if (++this.expansions > maxExpansions || this.parsed > 2 * maxLength)
      throw new Unreadable(`${by} expands without end, or to too much`);
    this.nodes.unshift(...parse(source));
  }

  private command(written: string): void {
    const { nodes, macros } = this;
    const own = macros.get(written);
    const name = own?.alias ?? written;
    if (own && !own.alias) {
      if (/^[a-z]/i.test(name)) skipSpaces(nodes);
      return this.insert(use(own, nodes), `\\${name}`);
    }
    if (define(name, nodes, macros, this.global)) return void (this.global = false);
    if (this.conditions.setFlag(name, nodes) || this.condition(name) || this.counter(name)) return;
    const hidden = hiddenCommands.get(name);
    if (hidden !== undefined) return void take(nodes, hidden);
    switch (name) {
      case 'begin':
        return this.begin(takeWords(nodes, 'm')[0]);
      case 'end':
        return this.end(takeWords(nodes, 'm')[0]);
      case 'endenvironment':
      case 'endgroup':
        return macros.close();
      case 'begingroup':
        return macros.open();
      case 'global':
        return void (this.global = true);
      case 'comment':
        skipSpaces(nodes);
        return void (nodes[0]?.type === 'group' ? nodes.shift() : takeUntil(nodes, '\\endcomment'));
      case 'setbox':
        return void nodes.splice(0, nodes.findIndex((node) => node.type === 'group') + 1);
      case 'endinput':
        return void nodes.splice(0, nodes.includes(endOfFile) ? nodes.indexOf(endOfFile) : nodes.length);
      case 'expandafter':
        skipSpaces(nodes);
        if (isCommand(nodes[1], 'csname')) nodes.unshift(nodes.splice(0, 2)[0], this.takeSpelledName());
        return;
      case 'csname':
        return void nodes.unshift(this.takeSpelledName());
      case 'xspace':
        return this.write(nodes[0]?.type === 'string' && /^[.,;:!?')/-]/.test(nodes[0].content) ? '' : '{} ');
      case 'input':
      case 'include':
      case 'subfile':
        return this.input(this.takeFileName());
      case 'Verbatiminput':
      case 'VerbatimInput':
      case 'lstinputlisting':
      case 'inputminted':
        take(nodes, name === 'inputminted' ? 'o m' : 's o');
        return this.write(verbatim(this.read(this.takeFileName())));
      default:
        if (!jurysName.test(name) || !this.dropArguments()) return this.write(`\\${name}`);
        return void this.lacks.add(`the text of \\${name}, which is taken to be the jury's`);
    }
  }

  /** Drops whatever looks like the arguments of a command that is not known. False if there are none. */
  private dropArguments(): boolean {
    const { nodes } = this;
    take(nodes, 's o');
    if (nodes[0]?.type === 'whitespace' && nodes[1]?.type === 'group') nodes.shift();
    const end = nodes.findIndex((node) => node.type !== 'group');
    return nodes.splice(0, end < 0 ? nodes.length : end).length > 0;
  }

  private takeSpelledName(): Node {
    return { type: 'macro', content: this.filled(takeUntil(this.nodes, '\\endcsname').trim()) };
  }

  /** A name with the plain macros in it filled in. */
  private filled(name: string): string {
    return name.replace(/\\([a-z]+)\s*(\{\})?/gi, (all, macro: string) => this.macros.get(macro)?.body ?? all);
  }

  private begin(name: string): void {
    const { macros, nodes } = this;
    if (name === 'document') return void (this.written = []);
    macros.open();
    if (!macros.get(beginOf(name)) && (name === 'lrbox' || jurysName.test(name))) {
      this.lacks.add(`the environment ${name}, which is taken to be the jury's`);
      macros.set(beginOf(name), hiddenEnvironment(name));
      macros.set(endOf(name), plainMacro(''));
    }
    const own = macros.get(beginOf(name));
    if (!own) return this.write(`\\begin{${name}}`);
    this.write('{');
    this.insert(use(own, nodes), `the environment ${name}`);
  }

  private end(name: string): void {
    const own = this.macros.get(endOf(name));
    if (name === 'document') return this.command('endinput');
    this.nodes.unshift({ type: 'macro', content: 'endenvironment' });
    if (!own) return this.write(`\\end{${name}}`);
    this.nodes.unshift(text('}'));
    this.insert(own.body, `the environment ${name}`);
  }

  private takeFileName(): string {
    const { nodes } = this;
    skipSpaces(nodes);
    if (nodes[0]?.type === 'group') return this.filled(takeWords(nodes, 'm')[0]);
    const end = nodes.findIndex((node) => node.type !== 'string' || node === endOfFile);
    return printRaw(nodes.splice(0, end < 0 ? nodes.length : end));
  }

  private read(file: string): string {
    const content = this.files(file);
    if (content === undefined) this.lacks.add(`${file}, which is not in the package`);
    return content ?? '';
  }

  private input(file: string): void {
    if (this.inputs.includes(file)) throw new Unreadable(`${file} takes itself in with \\input`);
    this.inputs.push(file);
    this.nodes.unshift(endOfFile);
    // A file that is a document of its own must not wipe out what came before it.
    this.insert(plainSource(this.read(file)).replace(/^[^]*?\\begin\{document\}/, ''), file);
  }

  private counter(command: string): boolean {
    const { counters, nodes } = this;
    if (!/^((new|set|addto|step|refstep)counter|arabic|alph|Alph)$/.test(command)) return false;
    const [name, given] = takeWords(
      nodes,
      /^(set|addto)/.test(command) ? 'm m' : command === 'newcounter' ? 'm o' : 'm',
    );
    const [value, amount] = [counters.get(name) ?? 0, Number(given) || 0];
    if (command === 'newcounter') this.macros.set(`the${name}`, plainMacro(`\\arabic{${name}}`), true);
    else if (command === 'arabic') this.write(String(value));
    else if (/^alph$/i.test(command)) this.write(String.fromCharCode(command.charCodeAt(0) + value - 1));
    else counters.set(name, command === 'setcounter' ? amount : value + (command === 'addtocounter' ? amount : 1));
    return true;
  }

  private condition(command: string): boolean {
    const { nodes } = this;
    const short = /^(If(?:Boolean|Value|NoValue))([TF])$/.exec(command);
    const negated = command === 'unless';
    const written = negated ? takeWords(nodes, 'm')[0].slice(1) : short ? `${short[1]}TF` : command;
    const name = this.macros.get(written)?.alias ?? written;
    let holds: boolean | null = true;
    if (bracedConditions.has(name)) {
      holds = this.conditions.decideBraced(name, nodes, (file) => this.files(file) !== undefined);
      const [first, second] = take(nodes, short ? 'm' : 'm m');
      if (holds !== null) nodes.unshift(...((holds === (short?.[2] !== 'F') ? first : second) ?? []));
    } else if (opensCondition(name)) {
      holds = name === 'ifmmode' ? this.inFormula : this.conditions.decide(name, nodes);
      if (holds === null || holds === negated) this.skipBranch(holds !== null);
    } else if (name === 'else') this.skipBranch(false);
    else if (name !== 'fi') return false;
    if (holds === null) this.lacks.add(`the text under \\${name}, which may be meant to be hidden`);
    if (!bracedConditions.has(name)) skipSpaces(nodes);
    return true;
  }

  private skipBranch(endsAtElse: boolean): void {
    let depth = 0;
    for (let node; (node = this.next());) {
      if (node.type !== 'macro') continue;
      const own = this.macros.get(node.content);
      const name = own ? (own.alias ?? '') : node.content;
      if (name === 'newif') take(this.nodes, 'm');
      else if (opensCondition(name)) depth++;
      else if (name === 'fi' ? depth-- === 0 : name === 'else' && depth === 0 && endsAtElse) return;
    }
    this.lacks.add('its end, since a \\fi is missing');
  }
}

/** The source as TeX comes to see it. What had to be left out is added to `lacks`. */
export const expand = (source: string, files: Files, lacks: Set<string>): string =>
  new Expander(files, lacks).run(source);
