import { posix } from 'node:path';
import { type ProgramRef, Refusal } from '../../../judge/index.ts';
import type { BlobStore } from '../../../platform/index.ts';
import { plainFileName } from '../../packages/manifest.ts';
import { generateAnswer, generateInput } from '../generate.ts';
import { withoutCrlf } from '../line-ends.ts';
import { some, type Tree } from '../tree.ts';
import { toolOf } from './programs.ts';
import type { Element } from './xml.ts';

export interface PlannedTest {
  name: string;
  /** Where the package has its files, or would have. */
  input: string;
  answer: string;
  sample: boolean;
  /** The generator's name and its arguments. */
  command: string[];
  fromFile: string | null;
}

const fullPackage = 'Download the full package for Linux from Polygon, which has every test.';

export function planTests(tree: Tree, testset: Element): PlannedTest[] {
  const elements = testset.all('tests/test');
  const count = Math.max(elements.length, testset.number('test-count', 0, 100_000) ?? 0);
  if (count === 0) throw tree.fault('problem.xml lists no tests.');
  const inputs = testset.get('input-path-pattern') || 'tests/%02d';
  const answers = testset.get('answer-path-pattern') || `${inputs}.a`;
  return Array.from({ length: count }, (_, index) => {
    const numbered = (pattern: string): string =>
      pattern.replace(/%0?(\d?)d/, (_, width) => String(index + 1).padStart(Number(width), '0'));
    const element: Element | undefined = elements[index];
    const words = element?.get('@cmd').match(/"[^"]*"|\S+/g) ?? [];
    return {
      name: numbered(/%0?\d?d/.exec(inputs)?.[0] ?? '%d'),
      input: numbered(inputs),
      answer: numbered(answers),
      sample: element?.get('@sample') === 'true',
      command: words.map((word) => word.replace(/^"(.*)"$/, '$1')),
      fromFile: element?.get('@from-file') || null,
    };
  });
}

export interface Workshop {
  tree: Tree;
  root: Element;
  terms: Parameters<typeof generateAnswer>[0];
  main: ProgramRef | undefined;
  blobs: BlobStore;
  signal?: AbortSignal;
}

/** The generators of the inputs that are left out, by name. Throws, naming all that cannot be made. */
async function findGenerators(
  { tree, root, terms, main, blobs }: Workshop,
  tests: PlannedTest[],
): Promise<Map<string, ProgramRef>> {
  const pathOf = (executable: Element): string => executable.one('source').get('@path');
  const sources = root.all('files/executables/executable').filter((source) => tree.has(pathOf(source)));
  const generators = new Map<string, ProgramRef>();
  const lacks = new Map<string, string[]>();
  const lack = (cause: string, path: string): void =>
    void (lacks.get(cause) ?? lacks.set(cause, []).get(cause))?.push(path);
  for (const { input, answer, command, fromFile } of tests) {
    if (!tree.has(answer) && !main && !terms.interactor) lack('there is no main solution to make them', answer);
    if (tree.has(input)) continue;
    const [name] = command;
    const source = sources.find((source) =>
      [posix.parse(pathOf(source)).name, posix.basename(pathOf(source))].includes(name),
    );
    if (!name) lack('they were written by hand', input);
    else if (!source) lack(`the source of their generator ${name} is missing too`, input);
    else if (fromFile && !plainFileName.test(fromFile)) lack('their from-file is not the name of a file', input);
    else if (!generators.has(name)) generators.set(name, await toolOf(tree, root, source, blobs));
  }
  if (lacks.size === 0) return generators;
  const causes = [...lacks].map(([cause, paths]) => `${some(paths, 20)} (${cause})`);
  throw tree.fault(`tests are missing: ${causes.join('; ')}. ${fullPackage}`);
}

/** Stores each test's input and answer, making those that the package leaves out. Returns their hashes. */
export async function storeTests(
  workshop: Workshop,
  tests: PlannedTest[],
): Promise<{ input: string; answer: string }[]> {
  const { tree, terms, main, blobs, signal } = workshop;
  const generators = await findGenerators(workshop, tests);
  const content = async (path: string, make: () => Promise<Buffer> | Buffer): Promise<string> => {
    // Polygon keeps tests with the line ends of Windows, except in its package for Linux.
    if (tree.has(path)) return tree.store(path, blobs, withoutCrlf);
    signal?.throwIfAborted();
    try {
      const made = await make();
      tree.spend(made.length);
      return blobs.put(made);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw tree.fault(`${path} is missing, and could not be generated. ${fullPackage}\n${error.message}`);
    }
  };

  const stored = [];
  for (const test of tests) {
    const [name, ...args] = test.command;
    const input = await content(test.input, () =>
      generateInput(generators.get(name) as ProgramRef, args, test.fromFile, blobs, signal),
    );
    const answer = await content(test.answer, () =>
      main ? generateAnswer(terms, main, input, blobs, signal) : Buffer.alloc(0),
    );
    stored.push({ input, answer });
  }
  return stored;
}
