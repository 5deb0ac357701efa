import { execFile } from 'node:child_process';
import { posix } from 'node:path';
import { textOf } from '../../../../src-shared/statement-markup.ts';
import { builtPath, nodeCommand } from '../../../platform/index.ts';
import { some, type Tree } from '../tree.ts';

const maxBytes = 32 * 1024 * 1024;
const drawingMs = 30_000;
const types = new Map(
  Object.entries({ png: 'png', jpg: 'jpeg', jpeg: 'jpeg', svg: 'svg+xml', gif: 'gif', webp: 'webp', pdf: 'png' }),
);
const endingOf = (path: string): string => posix.extname(path).slice(1).toLowerCase();

function decoded(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}

function pictureNames(html: string): Set<string> {
  const references = html.matchAll(/<img\s[^<>]*?\bsrc=(?:"([^"]*)"|'([^']*)'|([^\s>]+))/gi);
  const names = [...references].map((match) => textOf(match.slice(1).find(Boolean) ?? ''));
  return new Set(names.filter((name) => name && !name.startsWith('data:')).map((name) => name.replace(/^\.\//, '')));
}

/** A PDF's first page as a PNG, or null. It is drawn in a process of its own, which can be stopped. */
function drawPdf(pdf: Buffer, timeout: number): Promise<Buffer | null> {
  const { argv, env } = nodeCommand();
  return new Promise((resolve) => {
    const child = execFile(
      argv[0],
      [...argv.slice(1), builtPath('main', 'draw-pdf.js')],
      {
        env: { ...process.env, ...env },
        encoding: 'buffer',
        maxBuffer: maxBytes,
        timeout,
        killSignal: 'SIGKILL',
        windowsHide: true,
      },
      (error, png) => resolve(error ? null : png),
    );
    child.stdin?.on('error', () => undefined).end(pdf);
  });
}

/** Only the pictures that the text names: others beside it may belong to the solution. */
export async function readPictures(tree: Tree, folder: string, html: string): Promise<Record<string, string>> {
  const pictures: [string, string][] = [];
  const [missing, large, undrawn]: string[][] = [[], [], []];
  const deadline = Date.now() + drawingMs;
  let room = maxBytes;
  for (const name of pictureNames(html)) {
    // LaTeX leaves out the extension, and a drawing often has a twin that needs no drawing.
    const stems = [name, decoded(name)].map((file) => posix.join(folder, file).replace(/\.(pdf|eps)$/, ''));
    const choices = stems.flatMap((stem) => [stem, ...[...types.keys()].map((ending) => `${stem}.${ending}`)]);
    const path = choices.find((choice) => tree.has(choice) && types.has(endingOf(choice)));
    if (!path || tree.size(path) > room) {
      (path ? large : missing).push(name);
      continue;
    }
    let content: Buffer | null = await tree.read(path);
    if (endingOf(path) === 'pdf')
      content = Date.now() < deadline ? await drawPdf(content, Math.max(1, deadline - Date.now())) : null;
    if (!content) undrawn.push(name);
    else pictures.push([name, `data:image/${types.get(endingOf(path))};base64,${content.toString('base64')}`]);
    room -= content?.length ?? 0;
  }
  const tell = (names: string[], why: string): unknown =>
    names.length > 0 && tree.warnings.add(`The statement is shown without ${some(names)}. ${why}`);
  tell(missing, 'A picture has to be a PNG, JPEG, SVG, GIF, WebP or PDF file in the package.');
  tell(large, 'Its pictures may come to 32 MB.');
  tell(undrawn, 'The PDF is damaged, locked or too slow to draw: save the picture as a PNG.');
  return Object.fromEntries(pictures);
}
