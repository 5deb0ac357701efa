// A config.yaml with its tests, as Hydro and Frontier-CS have it.
import { posix } from 'node:path';
import type { ProgramRef } from '../../../judge/index.ts';
import { type BlobStore, packBundle } from '../../../platform/index.ts';
import type { Manifest } from '../../packages/manifest.ts';
import { readSolutions, readTool } from '../folder/programs.ts';
import type { Draft } from '../format.ts';
import { asPlainText } from '../line-ends.ts';
import { draftOf, type Olympiad, type OlympiadTest, olympiadTerms, readAttachments } from '../olympiad.ts';
import { filesAt } from '../programs.ts';
import { some, type Tree } from '../tree.ts';
import { readYaml } from '../yaml.ts';
import { type Config, readConfig } from './config.ts';
import { frontierScoring, hydroScoring } from './scoring.ts';

/** Hydro keeps the file among the tests, and knows no n_cases. */
async function isFrontier(
  tree: Tree,
  { path, subtasks = [], checker = 'chk.cc', interactor = 'interactor.cc' }: Config,
): Promise<boolean> {
  if (subtasks.some(({ n_cases }) => n_cases !== undefined)) return true;
  const judge =
    path === 'config.yaml' && subtasks.length > 0 && tree.isFolder('testdata') && tree.first(interactor, checker);
  return judge ? tree.has(judge) && (await tree.read(judge)).includes('Ratio: ') : false;
}

type Judges = Pick<Manifest, 'interactor' | 'checkers' | 'communication'>;

async function readJudges(tree: Tree, config: Config, frontier: boolean, blobs: BlobStore): Promise<Judges> {
  const { type = 'default', checker_type: checking = 'default', num_processes: processes = 2 } = config;
  const program = (role: 'checker' | 'interactor' | 'manager', usual?: string): Promise<ProgramRef> => {
    const name = config[role] ?? (frontier ? usual : undefined);
    if (name === undefined) throw tree.fault(`${config.path} should name its ${role}.`);
    if (!name.includes('.'))
      throw tree.fault(
        `its ${role} "${name}" is one that lies on Hydro's server. Add testlib's ${name}.cpp to the tests, and name that in ${config.path}.`,
      );
    return readTool(tree, config.find(name), blobs);
  };
  if (type === 'interactive') return { interactor: await program('interactor', 'interactor.cc'), checkers: [] };
  if (type === 'communication') {
    const communication = { processes, streams: 'standard', numbered: true, logs: false } as const;
    return { interactor: await program('manager'), checkers: [], communication };
  }
  if (frontier || checking === 'testlib') return { interactor: null, checkers: [await program('checker', 'chk.cc')] };
  if (config.checker)
    tree.warnings.add(
      `As in Hydro, ${config.checker} is not used, since ${config.path} lacks "checker_type: testlib".`,
    );
  return { interactor: null, checkers: [] };
}

/** Throws where one of its programs needs testlib.h, and there is none. */
export async function checkJudges(tree: Tree, blobs: BlobStore): Promise<void> {
  const config = await readConfig(tree);
  await readJudges(tree, config, await isFrontier(tree, config), blobs);
}

/** Headers and data for the submission. Scripts among them would change how it is built or run. */
async function readExtraFiles(tree: Tree, config: Config, blobs: BlobStore): Promise<Manifest['include']> {
  const { user_extra_files: extra = [], judge_extra_files: forJudge = [] } = config;
  const odd = [
    ...extra.filter((name) => !/\.(h|hpp|txt|in|dat)$/.test(name)),
    ...forJudge.filter((name) => !/\.(h|hpp)$/.test(name)),
  ];
  if (odd.length > 0)
    throw tree.fault(
      `of the extra files in ${config.path}, these are not supported: ${some(odd)}. Only headers, and a submission's data, are.`,
    );
  const files = (await Promise.all(extra.map((name) => filesAt(tree, config.find(name))))).flat();
  return files.length > 0 ? { default: blobs.put(packBundle(files)) } : {};
}

export async function readHydro(tree: Tree, blobs: BlobStore): Promise<Draft> {
  const config = await readConfig(tree);
  const frontier = await isFrontier(tree, config);
  const judges = await readJudges(tree, config, frontier, blobs);
  const { tests: planned, root, limits } = (frontier ? frontierScoring : hydroScoring)(tree, config);
  const { title } = (tree.has('problem.yaml') ? await readYaml(tree, 'problem.yaml') : {}) as { title?: unknown };
  // To Frontier-CS, the name is only that of the source.
  const file = frontier || judges.interactor ? undefined : config.filename;
  const terms: Olympiad['terms'] = {
    ...olympiadTerms,
    ...judges,
    id: tree.name,
    title: typeof title === 'string' ? title : tree.name,
    limits,
    include: await readExtraFiles(tree, config, blobs),
    inputFile: file ? `${file}.in` : null,
    outputFile: file ? `${file}.out` : null,
    filesOnly: true,
    protocol: frontier ? 'frontier' : 'hydro',
    attachments: await readAttachments(tree, 'additional_file', blobs),
  };
  const stored = async (path: string | null): Promise<string> =>
    path ? tree.store(path, blobs, asPlainText) : blobs.put(new Uint8Array());
  const tests: OlympiadTest[] = [];
  for (const test of planned)
    tests.push({ ...test, input: await stored(test.input), answer: await stored(test.answer) });

  const statements = tree
    .list('.')
    .filter((path) => /^(problem|statement)(_[a-z]{2}(_\w+)?)?\.(md|txt|pdf|html)$/.test(posix.basename(path)));
  const own = new Set([judges.interactor ?? [], judges.checkers].flat().map(({ name }) => name));
  return draftOf(
    tree,
    {
      format: frontier ? 'Frontier-CS' : 'Hydro',
      terms,
      comparison: [
        'case_sensitive',
        config.checker_type === 'strict' ? 'ignore_only_returns' : 'ignore_only_trailing_space',
      ],
      tests,
      root,
      statement: statements.find((path) => path.includes('_en.')) ?? statements[0],
      examples: (await readSolutions(tree, blobs)).filter(({ program }) => !own.has(program.name)),
      unchecked: [],
    },
    blobs,
  );
}
