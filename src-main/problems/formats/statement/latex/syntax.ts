/** unified-latex's parser, and what has to be said differently for it to understand a file. */
import type * as Ast from '@unified-latex/unified-latex-types';
import { gobbleArguments } from '@unified-latex/unified-latex-util-arguments';
import { parseMinimal } from '@unified-latex/unified-latex-util-parse';
import { printRaw } from '@unified-latex/unified-latex-util-print-raw';
import { Unreadable } from '../limits.ts';

export type Node = Ast.Node;
export { printRaw };

/** The parser takes some kilobytes of memory for each character. Real statements have a small part of this. */
export const maxLength = 100_000;
export const tooLong = (): Unreadable => new Unreadable('it comes to more than 100,000 characters');

export function parse(source: string): Node[] {
  if (source.length > maxLength) throw tooLong();
  return parseMinimal(source).content;
}

/** Takes a command's arguments off the front, by an xparse signature such as "s o m". One left out is null. */
export function take(nodes: Node[], signature: string): (Node[] | null)[] {
  if (!signature) return [];
  return gobbleArguments(nodes, signature).args.map(({ openMark, content }) =>
    openMark || content.length > 0 ? content : null,
  );
}

/** The same for arguments that are names or numbers. */
export const takeWords = (nodes: Node[], signature: string): string[] =>
  take(nodes, signature).map((argument) => printRaw(argument ?? []).trim());

export function skipSpaces(nodes: Node[]): void {
  while (nodes[0]?.type === 'whitespace') nodes.shift();
}

export const isCommand = (node: Node | undefined, name: string): boolean =>
  node?.type === 'macro' && node.content === name;

/** Joins two pieces of source, so that a command's name does not grow by the letters after it. */
export const glue = (left: string, right: string): string =>
  /^[a-z]/i.test(right) && /\\[a-z]+$/i.test(left.slice(-60)) ? `${left} ${right}` : left + right;

export const verbatim = (text: string): string => `\\begin{verbatim}${text}\\end{verbatim}`;
const verb = (text: string): string => {
  const mark = [...'|!+=@'].find((choice) => !text.includes(choice)) ?? '\u0001';
  return `\\verb${mark}${text}${mark}`;
};

const option = String.raw`(?:\[[^\]]{0,500}\])?`;
const special = new RegExp(
  [
    String.raw`\\begin\s*\{(?<block>(?:[BL]?[vV]erbatim|lstlisting|minted|alltt|comment|filecontents)\*?|tikzpicture|picture|asy)\}(?<body>[^]*?)(?:\\end\s*\{\k<block>\}|$)`,
    String.raw`\\(?:url|path|nolinkurl|lstinline${option}|mintinline${option}\{\w*\})\{(?<braced>[^{}\n]*)\}`,
    String.raw`\\(?:verb\*?|lstinline${option}|mintinline${option}\{\w*\})(?<mark>[^\sa-zA-Z])(?<marked>.*?)\k<mark>`,
    String.raw`(?<link>\\href\{[^{}\n]*\})`,
    String.raw`\\verb(?=[a-zA-Z])`,
    String.raw`\\(?<word>[a-zA-Z]+)(?=%)`,
    String.raw`\\.`,
    String.raw`%[^\n]*(?:\n[ \t]*(?=\S))?`,
  ].join('|'),
  'g',
);

function plainBlock(name: string, body: string): string {
  if (/^(comment|filecontents)/.test(name)) return '\\comment{}';
  if (/picture|asy/.test(name)) return `\\undrawn{${name}}`;
  if (/^(verbatim|alltt)/.test(name)) return verbatim(body);
  return verbatim(body.replace(name === 'minted' ? /^(\[[^\]]*\])?\{.*?\}/ : /^[ \t]*\[[^\]]*\]/, ''));
}

/** A file without its comments and drawings, and with the many kinds of literal text as \verb and verbatim. */
export function plainSource(file: string): string {
  const named = file.includes('\\makeatletter')
    ? file.replace(/\\[a-z@]+/gi, (name) => (name === '\\@' ? name : name.replaceAll('@', 'AT')))
    : file;
  return named.replace(special, (text: string, ...rest: unknown[]) => {
    const { block, body = '', braced, marked, link, word } = rest.at(-1) as Record<string, string | undefined>;
    const literal = braced ?? marked;
    if (block) return plainBlock(block, body);
    // In a definition, the address is yet to be filled in.
    if (literal !== undefined) return /^#\d$/.test(braced ?? '') ? `\\texttt{${literal}}` : verb(literal);
    if (link) return '\\href{}';
    // The parser would read \verbatiminput as a \verb between two a's.
    if (text === '\\verb') return '\\Verb';
    return word ? `${text} ` : text.startsWith('%') ? '' : text;
  });
}
