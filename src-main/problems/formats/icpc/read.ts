import { posix } from 'node:path';
import { messageOf } from '../../../../src-shared/errors.ts';
import type { Statement } from '../../../../src-shared/statement.ts';
import type { ProgramRef } from '../../../judge/index.ts';
import { type BlobStore, MemoryBlobs, packBundle } from '../../../platform/index.ts';
import { type Manifest, plainManifest, putJson, putTest, type TestOptions } from '../../packages/manifest.ts';
import { patienceMs } from '../../packages/time-limit.ts';
import { leniencyOf } from '../../tasks/compare-output.ts';
import { readTestlibValidators } from '../folder/programs.ts';
import { type Draft, megabyte } from '../format.ts';
import { filesAt } from '../programs.ts';
import { latexTitle, readStatement, type Source, sourceAt } from '../statement/read.ts';
import { type Content, interactionSample, plainSample, storedSample } from '../statement/samples.ts';
import { some, type Tree } from '../tree.ts';
import { type Config, readConfig } from './config.ts';
import { type DataFolder, type DataTest, foldersIn, readData, testsIn } from './data.ts';
import { filledFiles, readExamples } from './examples.ts';
import { forkingLanguages, juryProgram, programsIn, readGrader, readInputValidators } from './programs.ts';
import { objectiveOf, readScoring } from './scoring.ts';

const viewerPath = 'viewer/index.html';

const unsupported: Record<string, string> = {
  static_validator: 'static_validator/ is not run, since no test group asks for it.',
  output_visualizer: `Output visualizers are not supported: output_visualizer/ is not run. A page at ${viewerPath} can draw a replay.`,
};
const forAuthors =
  'answer_validators generators input_visualizer data/invalid_input data/invalid_answer data/invalid_output data/valid_output';

async function readValidators(tree: Tree, config: Config, blobs: BlobStore): Promise<ProgramRef[]> {
  const folder = tree.first('output_validator', 'output_validators');
  const needed = ['custom', 'interactive', 'multi-pass'].find((kind) => config.kinds.has(kind)) ?? config.special.at(0);
  if (
    config.special.length > 0 &&
    (!folder || (config.special.includes('special_run') && !config.kinds.has('interactive')))
  ) {
    throw tree.fault(
      `${config.special.join(' and ')} in domjudge-problem.ini names a program on a DOMjudge server. Put it into output_validators/, with "validation: custom" or "custom interactive" in problem.yaml, or remove the line.`,
    );
  }
  if (!folder) {
    if (needed)
      throw tree.fault(
        `problem.yaml says "${needed}", and there is no program in output_validator${config.legacy ? 's' : ''}/.`,
      );
    return [];
  }
  if (!needed && (config.kinds.has('default') || (config.legacy && folder === 'output_validators'))) {
    tree.warnings.add(`${folder}/ is not used, since problem.yaml does not say "validation: custom".`);
    return [];
  }
  // DOMjudge puts the files of one validator straight into the folder that is meant for several.
  const inner = programsIn(tree, folder);
  const whole = folder === 'output_validator' || inner.length === 0;
  const validators: ProgramRef[] = [];
  for (const path of whole ? [folder] : inner) validators.push(await juryProgram(tree, path, config, blobs));
  if (validators.length > 1 && (config.kinds.has('interactive') || config.kinds.has('multi-pass'))) {
    throw tree.fault(`an interactive or multi-pass problem has one validator, and this has ${some(inner)}.`);
  }
  return validators;
}

function checkDefaultFlags(tree: Tree, flags: string[]): void {
  try {
    const { unknown } = leniencyOf(flags);
    if (unknown.length > 0)
      tree.warnings.add(`The default validator does not support these flags, which have no effect: ${some(unknown)}.`);
  } catch (error) {
    throw tree.fault(`the validator's flag ${messageOf(error)}.`);
  }
}

async function storeTest(
  tree: Tree,
  name: string,
  options: TestOptions,
  blobs: BlobStore,
): Promise<Manifest['tests'][number]> {
  const stem = `data/${name}`;
  const input = await tree.store(`${stem}.in`, blobs);
  const answer = tree.has(`${stem}.ans`) ? await tree.store(`${stem}.ans`, blobs) : blobs.put(new Uint8Array());
  const files = tree.isFolder(`${stem}.files`) ? blobs.put(packBundle(await filesAt(tree, `${stem}.files`))) : null;
  return { name, hash: putTest({ ...options, input, answer, files }, blobs), sample: name.startsWith('sample/') };
}

function checkTests(tree: Tree, tests: DataTest[], interactive: boolean): void {
  const ungenerated = tree.has('generators/generators.yaml') && !tests.some(({ name }) => name.startsWith('secret/'));
  const advice = 'generators/generators.yaml is not supported: make its tests first, with "bt generate" of BAPCtools.';
  if (tests.length === 0)
    throw tree.fault(`it has no tests. ${ungenerated ? advice : 'Put NAME.in and NAME.ans into data/secret.'}`);
  if (ungenerated) tree.warnings.add(`There are only samples to judge on. ${advice}`);
  const unanswered = tests.map(({ name }) => `data/${name}.ans`).filter((path) => !tree.has(path));
  if (unanswered.length > 0 && !interactive) throw tree.fault(`answers are missing: ${some(unanswered)}.`);
  const unasked = tree
    .under('data/secret')
    .filter((path) => path.endsWith('.ans') && !path.includes('.files/') && !tree.has(path.replace(/ans$/, 'in')));
  if (unasked.length > 0) tree.warnings.add(`These answers have no input, and are left out: ${some(unasked)}.`);
}

function refuseStaticValidation(tree: Tree, data: DataFolder): void {
  const group = foldersIn(data).find(({ own }) =>
    [own?.static_validation, own?.static_validation_score].some((value) => value !== undefined && value !== 'false'),
  );
  if (group)
    throw tree.fault(
      `data/${group.name} is judged by a static validator too, and Tiltyard runs none. Remove static_validation_score from its settings to judge by the tests alone.`,
    );
}

/** Teams that hand in answers need the inputs, so those stand in where the package hands out nothing. */
async function readAttachments(tree: Tree, inputs: DataTest[], blobs: BlobStore): Promise<Manifest['attachments']> {
  const own = tree.under('attachments');
  const paths = own.length > 0 ? own : inputs.map(({ name }) => `data/${name}.in`);
  if (own.length === 0 && inputs.length > 0)
    tree.warnings.add('The tests’ inputs are handed out to the teams, since there is no attachments/.');
  const attachments = [];
  for (const path of paths)
    attachments.push({ name: path.replace(/^\w+\//, ''), hash: await tree.store(path, blobs), bytes: tree.size(path) });
  return attachments.length > 0 ? attachments : undefined;
}

/** Reads an ICPC/Kattis package of any version. */
export async function readIcpc(tree: Tree, blobs: BlobStore): Promise<Draft> {
  const config = await readConfig(tree);
  const { limits, kinds, languages = ['all'] } = config;
  const data = await readData(tree, config);
  refuseStaticValidation(tree, data);
  const found = testsIn(data);
  const own = await readValidators(tree, config, blobs);
  // With nothing to say how it is judged, a checker beside its tests is one of testlib's.
  const isBare = own.length === 0 && !tree.first('problem.yaml', 'problem.yml');
  const beside = isBare ? await readTestlibValidators(tree, blobs, false) : { checkers: [], interactor: null };
  const interactor = kinds.has('interactive') ? own[0] : beside.interactor;
  const checkers = kinds.has('interactive') ? [] : [...own, ...beside.checkers];
  const isTestlib = beside.checkers.length > 0 || beside.interactor !== null;
  checkTests(tree, found, interactor !== null);
  const stray = tree.list('.').find((path) => /^(checker|check|interactor)\.\w+$/i.test(path));
  if (stray && !interactor && checkers.length === 0)
    tree.warnings.add(
      `${stray} is not used, since problem.yaml decides how output is judged. Remove problem.yaml to use it.`,
    );
  const scoring = readScoring(data, config, tree);

  const optionsOf = ({ name, settings }: DataTest): TestOptions => {
    const validatorArgs = [
      ...(config.validator_flags ?? []),
      ...(settings.output_validator_args ?? settings.output_validator_flags ?? []),
    ];
    if (!interactor && checkers.length === 0) checkDefaultFlags(tree, validatorArgs);
    return { args: settings.args ?? [], validatorArgs, worth: scoring?.worths.get(name) ?? null };
  };
  const tests: Manifest['tests'] = [];
  for (const test of found) tests.push(await storeTest(tree, test.name, optionsOf(test), blobs));
  const include: Manifest['include'] = {};
  for (const folder of tree.list('include').filter((path) => tree.isFolder(path))) {
    include[posix.basename(folder)] = blobs.put(packBundle(await filledFiles(tree, folder, config)));
  }
  for (const [folder, warning] of Object.entries(unsupported)) if (tree.isFolder(folder)) tree.warnings.add(warning);

  const { title, statement } = await icpcStatement(tree, config, blobs);
  const compiling = limits.compilation_time ?? limits.compilation_memory;
  const manifest: Manifest = {
    ...plainManifest,
    id: tree.name,
    title,
    limits: {
      cpuMs: config.timeLimitMs ?? (kinds.has('submit-answer') ? 1000 : patienceMs),
      memoryMb: limits.memory ?? 2048,
    },
    outputBytes: (limits.output ?? 8) * megabyte,
    stderrCounts: !config.legacy,
    codeBytes: limits.code ? limits.code * 1024 : null,
    languages: languages.includes('all') ? null : languages,
    include,
    forking: forkingLanguages(include, blobs),
    takesAnswers: kinds.has('submit-answer') || undefined,
    attachments: await readAttachments(tree, kinds.has('submit-answer') ? found : [], blobs),
    protocol: isTestlib ? 'testlib' : 'icpc',
    interactor,
    checkers,
    passes: kinds.has('multi-pass') ? Math.floor(limits.validation_passes ?? 2) : 1,
    validatorLimits: {
      cpuMs: limits.validation_time ? limits.validation_time * 1000 : null,
      memoryMb: limits.validation_memory ?? 2048,
      outputBytes: (limits.validation_output ?? 8) * megabyte,
    },
    compileLimits: compiling
      ? { cpuMs: (limits.compilation_time ?? 60) * 1000, memoryMb: limits.compilation_memory ?? 2048 }
      : null,
    scoring: scoring && {
      better: objectiveOf(config),
      root: scoring.root,
      grader: await readGrader(tree, scoring.root, config, blobs),
    },
    tests,
    usual: optionsOf(found[found.length - 1]),
    statement: putJson(statement, blobs),
    viewer: tree.has(viewerPath) ? blobs.put(await tree.read(viewerPath, megabyte)) : null,
    warnings: [],
  };
  const names = [...foldersIn(data), ...found].map(({ name }) => name);
  const inputs = tests.map((test, index) => ({ test, settings: found[index].settings }));
  const { inputValidators, unchecked } = await readInputValidators(tree, config, inputs, blobs);
  return {
    manifest,
    inputValidators,
    format: `ICPC ${config.problem_format_version ?? 'legacy'}`,
    timing: { ...config.timing, stated: config.timing.stated || kinds.has('submit-answer') },
    examples: await readExamples(tree, config, names, scoring?.best ?? null, blobs),
    unchecked: [...unchecked, ...forAuthors.split(' ').filter((folder) => tree.isFolder(folder))],
  };
}

/** English if there is any, and of a language's statements the kind that shows best. */
function chooseFile(tree: Tree): string | undefined {
  const rank = (path: string): number => {
    const [, language = 'en', kind] = /(?:^|\/)problem(?:\.([\w-]+))?\.(md|html|pdf|tex|txt)$/.exec(path) ?? [];
    return kind ? ['md', 'html', 'pdf', 'tex', 'txt'].indexOf(kind) + (/^en\b/.test(language) ? 0 : 10) : Infinity;
  };
  const files = ['statement', 'problem_statement', '.'].flatMap((folder) => tree.list(folder));
  return files.filter((path) => tree.has(path) && rank(path) < Infinity).sort((a, b) => rank(a) - rank(b))[0];
}

async function readSamples(tree: Tree, { kinds }: Config, blobs: BlobStore): Promise<string[]> {
  const stems = new Set(
    tree.under('data/sample').flatMap((path) => /^(.*)\.(in|interaction|in\.statement)$/.exec(path)?.[1] ?? []),
  );
  const samples: string[] = [];
  for (const stem of [...stems].sort()) {
    const read = async (...endings: string[]): Promise<Content | null> => {
      const path = endings.map((ending) => stem + ending).find((file) => tree.has(file));
      return path ? storedSample(await tree.store(path, blobs), blobs) : null;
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

async function filledSource(tree: Tree, path: string, config: Config): Promise<Source> {
  const { text } = await sourceAt(tree, path);
  if (!path.endsWith('.tex')) return { path, text: config.fill(text) };
  const fill = (latex: string): string =>
    latex
      .replace(/\\constant\{([\w.]+)\}/g, (_, name) => config.fill(`{{${name}}}`))
      .replace(/\\timelimit\b/g, (name) => (config.timeLimitMs ? `{${config.timeLimitMs / 1000}}` : name));
  return { path, text, fill };
}

async function titleOf(tree: Tree, config: Config): Promise<string> {
  const { name } = config;
  const given = typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name;
  const paths = tree.list('problem_statement').filter((path) => /\/problem[\w.-]*\.tex$/.test(path));
  const path = paths.find((path) => /problem(\.en)?\.tex$/.test(path)) ?? paths[0];
  if (given || !path) return given?.trim() || tree.name;
  const source = await filledSource(tree, path, config);
  return /plainproblemname:(.*)/.exec(source.text)?.[1].trim() || (await latexTitle(tree, source)) || tree.name;
}

export async function icpcStatement(
  tree: Tree,
  config: Config,
  blobs: BlobStore = new MemoryBlobs(),
): Promise<{ title: string; statement: Statement }> {
  const path = chooseFile(tree);
  const source = path === undefined ? undefined : await filledSource(tree, path, config);
  return {
    title: await titleOf(tree, config),
    statement: await readStatement(tree, source, await readSamples(tree, config, blobs)),
  };
}
