/** Which branch of a condition is shown. Null stands for one that cannot be decided, of which none is. */
import { absent, type Macros } from './macros.ts';
import { type Node, printRaw, skipSpaces, take, takeWords } from './syntax.ts';

/** Those that take their branches in braces, and have no \fi, with the number of arguments before the branches. */
export const bracedConditions = new Map([
  ...'ifthenelse iftoggle nottoggle ifbool notbool ifdef ifundef ifcsdef ifblank ifstrempty ifdefempty IfFileExists ATifundefined IfBooleanTF IfValueTF IfNoValueTF iflanguage'
    .split(' ')
    .map((name) => [name, 1] as const),
  ...'ifstrequal ifdefstring ifnumequal IfStrEq'.split(' ').map((name) => [name, 2] as const),
]);

export const opensCondition = (name: string): boolean => /^if(?!f$)/.test(name) && !bracedConditions.has(name);

// A statement is shown as a page of the web, which is what problemtools calls plasTeX.
const settled = new Map([
  ...'iftrue ifplastex ifpdf ifpdftex ifhmode'.split(' ').map((name) => [name, true] as const),
  ...'iffalse ifxetex ifluatex ifvmode'.split(' ').map((name) => [name, false] as const),
]);

export class Conditions {
  /** The switches of the packages ifthen and etoolbox. */
  private readonly flags = new Map<string, boolean>();
  private readonly macros: Macros;

  constructor(macros: Macros) {
    this.macros = macros;
  }

  /** If this command sets a switch, takes its arguments. */
  setFlag(command: string, nodes: Node[]): boolean {
    const [, made, set, state] =
      /^(?:(new|provide)|(set))(?:boolean|bool|toggle)$|^(?:bool|toggle)(true|false)$/.exec(command) ?? [];
    if (!(made ?? set ?? state)) return false;
    const [name, value = state] = takeWords(nodes, set ? 'm m' : 'm');
    if (made !== 'provide' || !this.flags.has(name)) this.flags.set(name, value === 'true');
    return true;
  }

  /** Takes the test of a condition that ends with \fi. */
  decide(name: string, nodes: Node[]): boolean | null {
    if (name === 'ifdefined') return this.isDefined(takeWords(nodes, 'm')[0]);
    if (name === 'ifx' || name === 'if') {
      const [left, right] = [this.takeToken(nodes), this.takeToken(nodes)];
      return left === right;
    }
    if (name !== 'ifnum') return settled.get(name) ?? null;
    const [left, sign, right] = takeWords(nodes, 'm m m');
    return this.compare(left, sign, right);
  }

  /** Takes the test of a condition whose branches are in braces. */
  decideBraced(name: string, nodes: Node[], exists: (file: string) => boolean): boolean | null {
    const [first, second] = takeWords(nodes, bracedConditions.get(name) === 2 ? 'm m' : 'm');
    if (second !== undefined) return this.valueOf(first) === this.valueOf(second);
    if (name === 'ifthenelse') return this.evaluate(first);
    if (name === 'IfFileExists') return exists(first);
    if (name === 'IfBooleanTF') return first === '\\BooleanTrue';
    if (name.endsWith('ValueTF')) return (first === absent) === name.includes('No');
    if (/blank|empty/.test(name)) return this.valueOf(first) === '';
    if (name.includes('def')) return this.isDefined(first) !== name.includes('undef');
    const flag = this.flag(first);
    return flag === null ? null : flag !== name.startsWith('not');
  }

  private flag(name: string): boolean | null {
    return this.flags.get(name) ?? settled.get(this.macros.get(`if${name}`)?.alias ?? `if${name}`) ?? null;
  }

  private isDefined(name: string): boolean {
    return this.macros.get(name.replace(/^\\/, '')) !== undefined;
  }

  private valueOf(source: string): string {
    return (source.startsWith('\\') ? this.macros.get(source.slice(1))?.body : undefined) ?? source;
  }

  private takeToken(nodes: Node[]): string {
    skipSpaces(nodes);
    const [first] = nodes;
    if (first?.type === 'string' && first.content.length > 1)
      nodes.splice(0, 1, { ...first, content: first.content[0] }, { ...first, content: first.content.slice(1) });
    const token = printRaw(take(nodes, 'm')[0] ?? []);
    if (!token.startsWith('\\') || this.isDefined(token)) return this.valueOf(token);
    return token === '\\relax' ? token : token === '\\empty' ? '' : '\\undefined';
  }

  private compare(left: string, sign: string, right: string): boolean | null {
    const [a, b] = [left, right].map((side) => Number.parseInt(this.valueOf(side)));
    return Number.isNaN(a + b) ? null : sign === '<' ? a < b : sign === '>' ? a > b : a === b;
  }

  private evaluate(test: string): boolean | null {
    const [, not, rest] = /^(\\not\b\s*)?([^]*)$/i.exec(test) ?? [];
    const [, command, first, second = ''] = /^\\(\w+)\s*\{([^{}]*)\}\s*(?:\{([^{}]*)\})?$/.exec(rest) ?? [];
    const [, left = '', sign = '', right = ''] = /^(\\?\w+)\s*([<=>])\s*(\\?\w+)$/.exec(rest) ?? [];
    let holds = this.compare(left, sign, right);
    if (command === 'boolean') holds = /^(true|false)$/.test(first) ? first === 'true' : this.flag(first);
    if (command === 'equal' || command === 'isempty') holds = this.valueOf(first) === this.valueOf(second);
    if (command === 'isundefined') holds = !this.isDefined(first);
    return holds === null ? null : holds !== Boolean(not);
  }
}
