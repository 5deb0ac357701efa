// A folder of tests, as most teachers have it, with whatever lies beside them.
import { posix } from 'node:path';
import { counted } from '../../../../src-shared/format.ts';
import { comparisonFlags } from '../../../../src-shared/simple-problem.ts';
import type { BlobStore } from '../../../platform/index.ts';
import { type Manifest, plainFileName, plainManifest, putJson, putTest } from '../../packages/manifest.ts';
import { patienceMs } from '../../packages/time-limit.ts';
import { type Draft, megabyte } from '../format.ts';
import { type OwnSettings, ownSettingsFile, readFolderSettings, withSettings } from '../own-settings.ts';
import { asPlainText } from '../line-ends.ts';
import { readStatement, soundsSecret, sourceAt } from '../statement/read.ts';
import { plainSample, storedSample } from '../statement/samples.ts';
import { some, type Tree } from '../tree.ts';
import { type Pair, pairFiles } from './pairing.ts';
import { readSolutions, readTestlibValidators } from './programs.ts';
import { scoreFolder } from './scoring.ts';

/** Another system's files say how these tests are scored, so equal shares would be wrong. */
const foreign: [RegExp, string][] = [
  [/^(testdata\/)?(subtasks\.json|config\.(json|ini)|init\.yml|problem\.conf)$/i, 'describes it for another judge'],
  [
    /^(testdata\/)?(task\.ya?ml|problem\.json|config\.ya?ml)$/i,
    'is misnamed or out of its place for CMS, TPS or Hydro',
  ],
  [/(^|\/)(grader|stub|manager)\.\w+$/i, 'has to be built with each program'],
];

function refuseForeign(tree: Tree, paths: string[]): void {
  const tool = paths.find((path) => /^(target\/release\/|src\/bin\/)?(vis|tester)(\.(exe|jar|rs))?$/i.test(path));
  if (tool)
    throw tree.fault(
      `${tool} belongs to a heuristic contest’s tools, and there is no in/ beside it. Put the tests there, or name it as "scorer" or "tester" in ${ownSettingsFile}. Without that file, it is read as a plain folder of tests.`,
    );
  for (const [pattern, what] of foreign) {
    const path = paths.find((each) => pattern.test(each));
    if (path)
      throw tree.fault(
        `${path} ${what}, which is not supported here. Without that file, it is read as a plain folder of tests.`,
      );
  }
}

function findTests(
  tree: Tree,
  paths: string[],
  { checkers, interactor }: Pick<Manifest, 'checkers' | 'interactor'>,
): Pair[] {
  const { pairs, rivals } = pairFiles(paths, interactor !== null);
  if (rivals) throw tree.fault(`${rivals.join(' and ')} are both for one test. Remove or rename one.`);
  if (pairs.length === 0) {
    throw tree.fault(
      'it is not a problem package, and has no tests. Name each input and its answer alike, as 1.in and 1.out, or give the folder or zip that has problem.yaml or problem.xml.',
    );
  }
  const unanswered = pairs.filter(({ answer }) => answer === null).map(({ input }) => input);
  // A checker that needs no answers has none at all.
  if (unanswered.length > 0 && !interactor && !(checkers.length > 0 && unanswered.length === pairs.length))
    throw tree.fault(
      `these inputs have no answer: ${some(unanswered)}. Add one for each, named as 1.out is for 1.in, or remove them.`,
    );
  return pairs;
}

/** Where each test has a folder, its files all have the name under which a program may open them. */
function sharedName(paths: (string | null)[]): string | null {
  const names = new Set(paths.map((path) => posix.basename(path ?? '')));
  const [name] = names;
  return paths.length > 1 && names.size === 1 && plainFileName.test(name) ? name : null;
}

function findStatement(tree: Tree, unused: string[]): string | undefined {
  const rank = (path: string): number => {
    const { dir, name, ext } = posix.parse(path.toLowerCase());
    const kind = ['.md', '.html', '.pdf', '.tex', '.txt'].indexOf(ext);
    // A README or an editorial may hold the solution, so only a name that means a statement makes one.
    const isNamed =
      /^(statement|problem|task|description)([-_.]\w{2})?$/.test(name) || name === tree.name.toLowerCase();
    const isLone = ext === '.pdf' && !soundsSecret(name) && pdfs === 1;
    return kind < 0 || soundsSecret(dir) ? Infinity : isNamed ? kind : isLone ? 10 : Infinity;
  };
  const pdfs = unused.filter((path) => /\.pdf$/i.test(path)).length;
  return unused.filter((path) => rank(path) < Infinity).sort((a, b) => rank(a) - rank(b))[0];
}

function comparison({ compare = 'words', tolerance }: OwnSettings): { flags: string[]; told: string } {
  const flags = comparisonFlags[compare];
  const way = {
    words: 'word by word, whatever its spacing, line breaks and letter case',
    case: 'word by word, whatever its spacing and line breaks',
    exact: 'byte for byte',
  }[compare];
  if (tolerance === undefined) return { flags, told: `Output is compared with the answer ${way}.` };
  return {
    flags: [...flags, 'float_tolerance', String(tolerance)],
    told: `Output is compared with the answer ${way}, and numbers may differ by ${tolerance}.`,
  };
}

export async function readFolder(tree: Tree, blobs: BlobStore): Promise<Draft> {
  const paths = tree.under('.');
  refuseForeign(tree, paths);
  const settings = await readFolderSettings(tree);
  const { checkers, interactor } = await readTestlibValidators(tree, blobs);
  const pairs = findTests(tree, paths, { checkers, interactor });
  const scoring = scoreFolder(tree, pairs, settings);
  const validators = [...(interactor ? [interactor] : []), ...checkers].map(({ name }) => name);
  const compared =
    validators.length > 0
      ? { flags: [], told: `Output is judged by ${validators.join(' and ')}, called as testlib’s are.` }
      : comparison(settings);

  const options = { args: [], validatorArgs: compared.flags };
  const tests: Manifest['tests'] = [];
  const samples: string[] = [];
  const store = async (path: string | null): Promise<string> =>
    path === null ? blobs.put(new Uint8Array()) : tree.store(path, blobs, asPlainText);
  for (const { name, sample, ...files } of pairs) {
    const [input, answer] = [await store(files.input), await store(files.answer)];
    const test = {
      ...options,
      worth: scoring.worths.get(name) ?? null,
      input,
      answer,
      files: null,
    };
    tests.push({ name, sample, hash: putTest(test, blobs) });
    // An interactor's input is not what the program reads.
    if (sample && !interactor)
      samples.push(plainSample(samples.length + 1, storedSample(input, blobs), storedSample(answer, blobs)));
  }

  const examples = await readSolutions(tree, blobs);
  const tested = new Set(pairs.flatMap(({ input, answer }) => [input, answer]));
  const path = findStatement(
    tree,
    paths.filter((each) => !tested.has(each)),
  );
  const source = path === undefined ? undefined : await sourceAt(tree, path);
  const statement = await readStatement(tree, source, samples);
  const secret = pairs.filter(({ sample }) => !sample);
  const inputFile = settings.input_file ?? sharedName(secret.map(({ input }) => input));
  const outputFile = settings.output_file ?? sharedName(secret.map(({ answer }) => answer));

  const unused = paths.filter((each) => !tree.wasRead(each));
  const understood = [
    `Read as a folder of ${counted(secret.length, 'test')}${pairs.length > secret.length ? ` and ${counted(pairs.length - secret.length, 'sample')}` : ''}.`,
    scoring.told,
    compared.told,
    inputFile && `A program may also read ${inputFile}.`,
    outputFile && `It may write ${outputFile}.`,
    path && `The statement is ${path}.`,
    examples.length > 0 && `Solutions: ${some(examples.map(({ program }) => program.name))}.`,
    !tree.has(ownSettingsFile) && `A ${ownSettingsFile} sets the limits, points and way of comparing.`,
  ];
  tree.warnings.add(understood.filter(Boolean).join(' '));
  if (unused.length > 0) tree.warnings.add(`These files are not used: ${some(unused, 12)}.`);
  if (validators.length > 0 && (settings.compare ?? settings.tolerance) !== undefined)
    tree.warnings.add(`"compare" and "tolerance" in ${ownSettingsFile} have no effect beside ${validators[0]}.`);

  const manifest: Manifest = {
    ...plainManifest,
    id: tree.name,
    title: tree.name,
    limits: { cpuMs: patienceMs, memoryMb: 512 },
    outputBytes: 256 * megabyte,
    include: {},
    inputFile,
    outputFile,
    protocol: 'testlib',
    interactor,
    checkers,
    validatorLimits: { cpuMs: null, memoryMb: 2048, outputBytes: 8 * megabyte },
    scoring: scoring.root && { better: 'higher', root: scoring.root },
    tests,
    usual: { ...options, worth: scoring.worths.get(secret[secret.length - 1].name) ?? null },
    statement: putJson(statement, blobs),
    warnings: [],
  };
  // Pupils write in slower languages than the solution's author, so a derived limit is at least 2 s.
  const timing = { stated: false, headroom: 3, overshoot: 1.5, resolutionMs: 2000 };
  return withSettings({ manifest, format: 'folder of tests', timing, examples, unchecked: [] }, settings);
}
