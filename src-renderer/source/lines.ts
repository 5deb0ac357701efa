import c from 'highlight.js/lib/languages/c';
import cpp from 'highlight.js/lib/languages/cpp';
import csharp from 'highlight.js/lib/languages/csharp';
import delphi from 'highlight.js/lib/languages/delphi';
import go from 'highlight.js/lib/languages/go';
import java from 'highlight.js/lib/languages/java';
import python from 'highlight.js/lib/languages/python';
import rust from 'highlight.js/lib/languages/rust';
import typescript from 'highlight.js/lib/languages/typescript';
import { diffArrays } from 'diff';
import { createLowlight } from 'lowlight';

export interface Token {
  text: string;
  /** A class of highlight.js, such as `hljs-keyword`. */
  kind?: string;
}

export interface SourceLine {
  /** Its number in the earlier text and in the later one. */
  before?: number;
  after?: number;
  tokens: Token[];
}

const highlighter = createLowlight({ c, cpp, csharp, delphi, go, java, python, rust, typescript });
highlighter.registerAlias({ typescript: ['js', 'mjs', 'cjs'] });
type Node = ReturnType<typeof highlighter.highlight>['children'][number];

// Beyond these, a contestant's file could stall the window.
const mostColoured = 100_000;
const longestColouredLine = 1000;
const diffPatienceMs = 500;

const splitLines = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));

function tokenLines(lines: string[], path: string): Token[][] {
  const language = path.slice(path.lastIndexOf('.') + 1).toLowerCase();
  const text = lines.join('\n');
  const tooMuch = text.length > mostColoured || lines.some((line) => line.length > longestColouredLine);
  if (tooMuch || text === '' || !highlighter.registered(language)) return lines.map((line) => [{ text: line }]);

  const coloured: Token[][] = [[]];
  function visit(node: Node, kind?: string): void {
    if (node.type === 'element')
      for (const child of node.children) visit(child, (node.properties.className as string[])[0]);
    if (node.type !== 'text') return;
    for (const [index, part] of node.value.split('\n').entries()) {
      if (index > 0) coloured.push([]);
      coloured[coloured.length - 1].push({ text: part, kind });
    }
  }
  for (const node of highlighter.highlight(language, text).children) visit(node);
  return coloured;
}

/** A file's lines. With an earlier text, they include those that were removed, and new ones have no `before`. */
export function sourceLines(path: string, text: string, earlier = text): SourceLine[] {
  const [oldLines, newLines] = [splitLines(earlier), splitLines(text)];
  const newTokens = tokenLines(newLines, path);
  const oldTokens = earlier === text ? newTokens : tokenLines(oldLines, path);
  const changes = diffArrays(oldLines, newLines, { timeout: diffPatienceMs }) ?? [
    { value: oldLines, added: false, removed: true },
    { value: newLines, added: true, removed: false },
  ];
  let [before, after] = [0, 0];
  return changes.flatMap(({ value, added, removed }) =>
    value.map(() => ({
      tokens: removed ? oldTokens[before] : newTokens[after],
      before: added ? undefined : ++before,
      after: removed ? undefined : ++after,
    })),
  );
}
