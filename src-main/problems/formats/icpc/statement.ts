import type { Statement } from '../../../../src-shared/statement.ts';
import { readStatement, type Source } from '../statement/read.ts';
import { interactionSample, plainSample } from '../statement/samples.ts';
import type { Tree } from '../tree.ts';
import type { Config } from './config.ts';

/** English if there is any, and of a language's statements the kind that shows best. */
function chooseFile(tree: Tree): string | undefined {
  const rank = (path: string): number => {
    const [, language = 'en', kind] = /(?:^|\/)problem(?:\.([\w-]+))?\.(md|html|pdf|tex|txt)$/.exec(path) ?? [];
    return kind ? ['md', 'html', 'pdf', 'tex', 'txt'].indexOf(kind) + (/^en\b/.test(language) ? 0 : 10) : Infinity;
  };
  const files = ['statement', 'problem_statement', '.'].flatMap((folder) => tree.list(folder));
  return files.filter((path) => tree.has(path) && rank(path) < Infinity).sort((a, b) => rank(a) - rank(b))[0];
}

async function readSamples(tree: Tree, { kinds }: Config): Promise<string[]> {
  const stems = new Set(
    tree.under('data/sample').flatMap((path) => /^(.*)\.(in|interaction|in\.statement)$/.exec(path)?.[1] ?? []),
  );
  const samples: string[] = [];
  for (const stem of [...stems].sort()) {
    const read = async (...endings: string[]): Promise<Buffer | null> => {
      const path = endings.map((ending) => stem + ending).find((file) => tree.has(file));
      return path ? tree.read(path) : null;
    };
    const interaction = await read('.interaction');
    // An interactor's input is not what the submission reads.
    const hidden = kinds.has('interactive');
    const input = await read('.in.statement', ...(hidden ? [] : ['.in']));
    const output = await read('.ans.statement', '.out', ...(hidden ? [] : ['.ans']));
    if (interaction) samples.push(interactionSample(samples.length + 1, interaction));
    else if (input) samples.push(plainSample(samples.length + 1, input, output));
  }
  return samples;
}

async function titleOf(tree: Tree, { name }: Config): Promise<string> {
  const given = typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name;
  const sources = tree.list('problem_statement').filter((path) => /\/problem[\w.-]*\.tex$/.test(path));
  const source = sources.find((path) => /problem(\.en)?\.tex$/.test(path)) ?? sources[0];
  const text = !given && source ? await tree.text(source) : '';
  const inLatex =
    /plainproblemname:(.*)/.exec(text)?.[1] ??
    /\\problemname\{(.*)\}/.exec(text)?.[1].replace(/\\[a-z]+|[\\{}$]/gi, '');
  return (given || inLatex)?.trim() || tree.name;
}

export async function icpcStatement(tree: Tree, config: Config): Promise<{ title: string; statement: Statement }> {
  const path = chooseFile(tree);
  const written = path && !path.endsWith('.pdf') ? await tree.text(path) : '';
  const text = path?.endsWith('.tex')
    ? written.replace(/\\constant\{([\w.]+)\}/g, (_, name) => config.fill(`{{${name}}}`))
    : config.fill(written);
  const source: Source | undefined = path === undefined ? undefined : { path, text };
  return {
    title: await titleOf(tree, config),
    statement: await readStatement(tree, source, await readSamples(tree, config)),
  };
}
