import { posix } from 'node:path';
import type { Statement } from '../../../../src-shared/statement.ts';
import { some, type Tree } from '../tree.ts';
import { latexToHtml } from './latex.ts';
import { placeSamples, preformatted } from './samples.ts';

export interface Source {
  path: string;
  /** Empty for a PDF. */
  text: string;
}

const maxBytes = 32 * 1024 * 1024;
const pictureTypes = { png: 'png', jpg: 'jpeg', jpeg: 'jpeg', svg: 'svg+xml', gif: 'gif', webp: 'webp' };

function pictureNames(text: string): Set<string> {
  const references = text.matchAll(
    /<img\s[^<>]*?\bsrc=(?:"([^"]*)"|'([^']*)'|([^\s>]+))|!\[[^[\]]*\]\(\s*(?:<([^<>]*)>|([^\s)]+))/gi,
  );
  const names = [...references].map((match) => match.slice(1).find(Boolean) ?? '');
  return new Set(names.filter((name) => name && !name.startsWith('data:')).map((name) => name.replace(/^\.\//, '')));
}

/** Only the pictures that the text names: others beside it may belong to the solution. */
async function readPictures(tree: Tree, folder: string, text: string): Promise<Record<string, string>> {
  const pictures: [string, string][] = [];
  const lacking: string[] = [];
  let room = maxBytes;
  for (const name of pictureNames(text)) {
    // LaTeX leaves out the extension, and a PDF drawing often has a twin.
    const stem = posix.join(folder, name.replaceAll('%20', ' '));
    const choices = [
      stem,
      ...Object.keys(pictureTypes).map((ending) => `${stem.replace(/\.(pdf|eps)$/, '')}.${ending}`),
    ];
    const typeOf = (path: string): string | undefined =>
      Object.entries(pictureTypes).find(([ending]) => path.toLowerCase().endsWith(`.${ending}`))?.[1];
    const path = choices.find((choice) => tree.has(choice) && typeOf(choice));
    if (!path || (room -= tree.size(path)) < 0) lacking.push(name);
    else pictures.push([name, `data:image/${typeOf(path)};base64,${(await tree.read(path)).toString('base64')}`]);
  }
  if (lacking.length > 0) {
    tree.warnings.add(
      `The statement is shown without ${some(lacking)}. A picture has to be a PNG, JPEG, SVG, GIF or WebP file in the package.`,
    );
  }
  return Object.fromEntries(pictures);
}

function fromLatex(tree: Tree, source: string): string {
  const { html, undrawn } = latexToHtml(source);
  if (undrawn.length > 0)
    tree.warnings.add(
      `Drawings in LaTeX (${some(undrawn)}) are not supported. Add the statement as a PDF to show them.`,
    );
  const inputs = [
    ...source.matchAll(/^[^%\n]*?\\(?:input|include|lstinputlisting|verbatiminput)\b[^{\n]*\{([^{}]*)\}/gm),
  ].map((match) => match[1]);
  if (inputs.length > 0)
    tree.warnings.add(
      `The statement takes in ${some(inputs)}, which is not supported. Add the statement as a PDF to show all of it.`,
    );
  return html;
}

/** A statement as it is shown. `samples` are HTML, and a PDF has its own. */
export async function readStatement(
  tree: Tree,
  source: Source | undefined,
  samples: readonly string[],
): Promise<Statement> {
  if (!source) return { format: 'markdown', text: placeSamples('This package has no statement.', samples) };
  const { path } = source;
  if (path.endsWith('.pdf')) return { format: 'pdf', text: (await tree.read(path, maxBytes)).toString('base64') };
  const text = path.endsWith('.tex')
    ? fromLatex(tree, source.text)
    : path.endsWith('.txt')
      ? preformatted(source.text)
      : source.text;
  const pictures = await readPictures(tree, posix.dirname(path), text);
  return { format: path.endsWith('.md') ? 'markdown' : 'html', text: placeSamples(text, samples), pictures };
}
