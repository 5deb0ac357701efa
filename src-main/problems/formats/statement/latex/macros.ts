/** A statement's own commands and environments: how each is defined, and what a use of it stands for. */
import { Unreadable } from '../limits.ts';
import { glue, maxLength, type Node, printRaw, skipSpaces, take, takeWords, tooLong } from './syntax.ts';

/** `kind` is a letter of xparse, or "u" for all that comes up to the text `until`. */
type Parameter = { kind: 'm' | 's' } | { kind: 'o'; otherwise: string } | { kind: 'u'; until: string };

export interface Macro {
  parameters: Parameter[];
  body: string;
  /** The command of LaTeX's own that this is another name for. */
  alias?: string;
}

export const absent = '-NoValue-';
export const plainMacro = (body: string): Macro => ({ parameters: [], body });
export const aliasOf = (alias: string): Macro => ({ ...plainMacro(`\\${alias}`), alias });
export const beginOf = (environment: string): string => `begin:${environment}`;
export const endOf = (environment: string): string => `end:${environment}`;

/** Definitions last to the end of their group. */
export class Macros {
  private readonly scopes = [new Map<string, Macro | undefined>()];

  get(name: string): Macro | undefined {
    return this.scopes.findLast((scope) => scope.has(name))?.get(name);
  }

  set(name: string, macro: Macro | undefined, global = false): void {
    if (global) for (const scope of this.scopes) scope.delete(name);
    this.scopes.at(global ? 0 : -1)?.set(name, macro);
  }

  open(): void {
    if (this.scopes.push(new Map()) > 100) throw new Unreadable('it is nested too deeply');
  }

  close(): void {
    if (this.scopes.length > 1) this.scopes.pop();
  }
}

/** Takes the source up to some text, and that text. */
export function takeUntil(nodes: Node[], until: string): string {
  let source = '';
  for (let node; (node = nodes.shift());) {
    source = glue(source, printRaw(node));
    if (source.endsWith(until)) return source.slice(0, -until.length);
  }
  throw new Unreadable(`${until} is missing`);
}

function takeValue(nodes: Node[], parameter: Parameter): string {
  if (parameter.kind === 'u') return takeUntil(nodes, parameter.until);
  const [value] = take(nodes, parameter.kind);
  if (parameter.kind === 's') return value ? '\\BooleanTrue' : '\\BooleanFalse';
  return value ? printRaw(value) : parameter.kind === 'o' ? parameter.otherwise : '';
}

/** Takes a macro's arguments, and gives its body with them filled in. */
export function use({ parameters, body }: Macro, nodes: Node[]): string {
  const values = parameters.map((parameter) => takeValue(nodes, parameter));
  return body.split(/(\\#|##|#\d)/).reduce((source, part) => {
    if (source.length > maxLength) throw tooLong();
    return glue(source, part === '##' ? '#' : /^#\d$/.test(part) ? (values[Number(part[1]) - 1] ?? '') : part);
  });
}

const takeName = (nodes: Node[]): string => takeWords(nodes, 'm')[0].replace(/^\\/, '');
const takeBody = (nodes: Node[]): string => printRaw(take(nodes, 'm')[0] ?? []);

/** As in \newcommand: [2][default]. */
function countedParameters(nodes: Node[]): Parameter[] {
  const [count, otherwise] = take(nodes, 'o o');
  return Array.from({ length: Math.min(9, Number(printRaw(count ?? [])) || 0) }, (_, index) =>
    index === 0 && otherwise ? { kind: 'o', otherwise: printRaw(otherwise) } : { kind: 'm' },
  );
}

/** As in \NewDocumentCommand: {s O{default} m}. */
function listedParameters(nodes: Node[], end: string): Parameter[] {
  return [...takeBody(nodes).matchAll(/([a-z])\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\})?/gi)].map(([, kind, otherwise]) => {
    if (kind === 'm' || kind === 's') return { kind };
    if (kind === 'b') return { kind: 'u', until: end };
    if (/o/i.test(kind)) return { kind: 'o', otherwise: otherwise ?? absent };
    throw new Unreadable(`arguments of the kind "${kind}" are not supported`);
  });
}

/** As in \def: #1#2, or #1\stop. */
function delimitedParameters(nodes: Node[]): Parameter[] {
  const bodyAt = nodes.findIndex((node) => node.type === 'group');
  const [, ...ends] = printRaw(nodes.splice(0, bodyAt)).split(/#\d/);
  return ends.map((until) => (until.trim() ? { kind: 'u', until: until.trim() } : { kind: 'm' }));
}

export const hiddenEnvironment = (name: string): Macro => ({
  parameters: [{ kind: 'u', until: `\\end{${name}}` }],
  body: `\\end{${name}}`,
});

function defineEnvironment(command: string, nodes: Node[], macros: Macros): void {
  const [, name] = takeWords(nodes, 's m');
  const end = `\\end{${name}}`;
  const parameters = command.includes('Document') ? listedParameters(nodes, end) : countedParameters(nodes);
  let body = takeBody(nodes);
  const whole = /Environ$/.test(command);
  if (whole) body = body.replace(/\\BODY\b/g, `#${parameters.push({ kind: 'u', until: end })}`);
  if (whole && parameters.at(-1)?.kind !== 'u') parameters.push({ kind: 'u', until: end });
  macros.set(endOf(name), plainMacro(whole ? '' : takeBody(nodes)));
  if (/\\(comment|iffalse|setbox)\b/.test(body)) {
    macros.set(beginOf(name), hiddenEnvironment(name));
    macros.set(endOf(name), plainMacro(''));
  } else macros.set(beginOf(name), { parameters, body: parameters.at(-1)?.kind === 'u' ? body + end : body });
}

/** If this command defines something, takes the definition. */
export function define(command: string, nodes: Node[], macros: Macros, global: boolean): boolean {
  if (
    /^((re)?new|provide)command$|^DeclareRobustCommand$|^(re)?newrobustcmd$|^(New|Renew|Provide|Declare)DocumentCommand$/.test(
      command,
    )
  ) {
    take(nodes, 's');
    const name = takeName(nodes);
    const parameters = command.includes('Document') ? listedParameters(nodes, '') : countedParameters(nodes);
    const body = takeBody(nodes);
    if (!/^provide/i.test(command) || !macros.get(name)) macros.set(name, { parameters, body });
  } else if (/^[egx]?def$/.test(command)) {
    const name = takeName(nodes);
    macros.set(
      name,
      { parameters: delimitedParameters(nodes), body: takeBody(nodes) },
      global || /^[gx]/.test(command),
    );
  } else if (command === 'let') {
    const name = takeName(nodes);
    take(nodes, 't=');
    const [other] = takeWords(nodes, 'm');
    const meaning = other.startsWith('\\')
      ? (macros.get(other.slice(1)) ?? aliasOf(other.slice(1)))
      : plainMacro(other);
    macros.set(name, meaning, global);
    skipSpaces(nodes);
  } else if (command === 'newif') {
    const name = takeName(nodes);
    macros.set(name, aliasOf('iffalse'));
    for (const state of ['true', 'false']) macros.set(name.slice(2) + state, plainMacro(`\\let\\${name}\\if${state}`));
  } else if (command === 'DeclareMathOperator') {
    const [star, name, text] = takeWords(nodes, 's m m');
    macros.set(name.slice(1), plainMacro(`\\operatorname${star}{${text}}`));
  } else if (/^(re)?newenvironment$|^(New|Renew|Declare)(DocumentEnvironment|Environ)$/.test(command)) {
    defineEnvironment(command, nodes, macros);
  } else if (/^(in|ex)clude(comment|version)$/.test(command)) {
    const [name] = takeWords(nodes, 'm');
    macros.set(beginOf(name), command.startsWith('ex') ? hiddenEnvironment(name) : plainMacro(''));
    macros.set(endOf(name), plainMacro(''));
  } else return false;
  return true;
}
