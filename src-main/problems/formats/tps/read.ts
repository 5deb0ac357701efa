// A task of the IOI's Task Preparation System, as its authors keep it or as it is exported for CMS.
import { posix } from 'node:path';
import { type ProgramRef, Refusal } from '../../../judge/index.ts';
import type { BlobStore } from '../../../platform/index.ts';
import type { Communication } from '../../packages/manifest.ts';
import type { Draft } from '../format.ts';
import { generateAnswer, generateInput } from '../generate.ts';
import { withoutCrlf } from '../line-ends.ts';
import {
  draftOf,
  juryProgramAt,
  type Olympiad,
  type OlympiadTest,
  olympiadTerms,
  readAttachments,
  readGraders,
  shareOf,
  subtask,
  wholeOf,
} from '../olympiad.ts';
import { idOf, type Tree } from '../tree.ts';
import { readExamples } from './examples.ts';
import { type Plan, readPlan } from './plan.ts';
import { readSettings, type Settings } from './settings.ts';

type Terms = Olympiad['terms'];

/** How a manager is called has changed over the years, and a task carries the script that it was written for. */
async function readCommunication(
  tree: Tree,
  { exported, num_processes: processes = 1, user_io: io }: Settings,
): Promise<Communication> {
  const path = 'scripts/templates/run.judge.communication.sh';
  if (!tree.has(path)) {
    // CMS gives an exported task the standard streams, and older stubs take their pipes from the arguments.
    const stub = tree.first('graders/stub.cpp', 'graders/grader.cpp', 'grader/cpp/stub.cpp', 'grader/cpp/grader.cpp');
    const takesPipes = stub ? /argv\s*\[\s*2\s*\]/.test(await tree.text(stub)) : !exported;
    const streams = (io ? io === 'fifo_io' : takesPipes) ? 'pipes' : 'standard';
    return { processes, streams, numbered: processes > 1, logs: false };
  }
  const standard = /exec\.sh.*<\s*"\$\{pipe_mgr2sol/.test(await tree.text(path));
  return { processes, streams: standard ? 'standard' : 'pipes', numbered: true, logs: true };
}

async function readTerms(tree: Tree, settings: Settings, blobs: BlobStore): Promise<Terms> {
  const { name, title, type, limits, exported, inputFile, outputFile } = settings;
  const needed = async (stem: string, stated: boolean | undefined): Promise<ProgramRef | null> => {
    const program = stated === false ? null : await juryProgramAt(tree, [stem], blobs);
    if (!program && stated) throw tree.fault(`${stem}.cpp is missing.`);
    return program;
  };
  const folder = exported ? 'graders' : 'grader';
  const manager = type === 'communication' ? await needed(`${folder}/manager`, true) : null;
  if (settings.has_manager !== undefined && settings.has_manager !== (type === 'communication'))
    throw tree.fault(
      'has_manager in problem.json is supported only as true for a Communication task, and false for any other.',
    );
  // Since 2018 a manager gives the outcome itself, and a checker is left over from the template.
  const managerRules = manager && (exported || tree.has('scripts/templates/run.judge.communication.sh'));
  const checker = await needed('checker/checker', settings.has_checker ?? (managerRules ? false : undefined));

  const files = settings.has_grader === false ? [] : tree.under(folder);
  const stems = files.map((path) => posix.parse(path).name);
  const grader = [settings.grader_name ?? [], manager ? 'stub' : [], 'grader']
    .flat()
    .find((stem) => stems.includes(stem));
  if (!grader && settings.has_grader)
    throw tree.fault(`problem.json says that it has a grader, and ${folder}/ holds none.`);
  const graders = files.filter((path, index) => stems[index] === grader && !path.endsWith('.h'));
  const beside = (path: string): string[] =>
    tree
      .list(posix.dirname(path))
      .filter((other) => /(\.h|\.hpp|lib\.pas)$/.test(other) && !other.endsWith('/testlib.h'));
  return {
    ...olympiadTerms,
    ...(await readGraders(tree, graders, beside, blobs)),
    id: idOf(name),
    title,
    limits,
    inputFile,
    outputFile,
    filesOnly: true,
    protocol: 'cms',
    olympiad: { submittedAs: grader ? name : null },
    interactor: manager,
    checkers: checker ? [checker] : [],
    communication: manager ? await readCommunication(tree, settings) : undefined,
    twoSteps: type === 'twosteps' || undefined,
    takesAnswers: type === 'outputonly' || undefined,
    attachments: await readAttachments(tree, exported ? 'attachments' : 'public', blobs),
  };
}

/** Stores each test's input and answer, making those that are not in tests/ as `tps gen` would. */
async function storeTests(
  tree: Tree,
  { tests }: Plan,
  terms: Terms,
  model: ProgramRef | undefined,
  blobs: BlobStore,
  signal?: AbortSignal,
): Promise<Pick<OlympiadTest, 'name' | 'input' | 'answer'>[]> {
  const stored = async (path: string, make: () => Promise<string>): Promise<string> => {
    signal?.throwIfAborted();
    try {
      return tree.has(path) ? await tree.store(path, blobs, withoutCrlf) : await make();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw tree.fault(
        `${path} is missing, and could not be made. Run "tps gen" in the task's folder.\n${error.message}`,
      );
    }
  };
  const kept = (content: Buffer): string => {
    tree.spend(content.length);
    return blobs.put(content);
  };
  const generators = new Map<string, ProgramRef | null>();
  const makeInput = async ([command, ...args]: string[]): Promise<string> => {
    if (command === 'manual' || command === 'copy')
      return tree.store(posix.join(command === 'manual' ? 'gen/manual' : 'gen', args.join(' ')), blobs, withoutCrlf);
    if (!generators.has(command)) generators.set(command, await juryProgramAt(tree, [`gen/${command}`], blobs));
    const generator = generators.get(command);
    if (!generator) throw new Refusal('JE', `There is no generator gen/${command}.cpp.`);
    if (args.some((word) => /[|<>`$"']/.test(word))) throw new Refusal('JE', 'Its line of gen/data needs a shell.');
    return kept(await generateInput(generator, args, null, blobs, signal));
  };
  const makeAnswer = async (input: string): Promise<string> => {
    if (terms.interactor && terms.checkers.length === 0) return blobs.put(new Uint8Array());
    if (!model) throw new Refusal('JE', 'solutions.json names no model_solution.');
    return kept(await generateAnswer(terms, model, input, blobs, signal));
  };

  const all = [];
  for (const [name, words] of tests) {
    const input = await stored(`tests/${name}.in`, () => makeInput(words));
    all.push({ name, input, answer: await stored(`tests/${name}.out`, () => makeAnswer(input)) });
  }
  return all;
}

export async function readTps(tree: Tree, blobs: BlobStore, signal?: AbortSignal): Promise<Draft> {
  const settings = await readSettings(tree);
  const plan = await readPlan(tree, settings);
  const terms = await readTerms(tree, settings, blobs);
  const { examples, model } = await readExamples(tree, plan, blobs);
  const stored = await storeTests(tree, plan, terms, model, blobs, signal);

  // A grader's and a manager's tests hold what keeps a program from faking their output.
  const isPlain = !terms.olympiad?.submittedAs && !terms.interactor && !terms.takesAnswers;
  const samples = isPlain ? plan.subtasks.find(({ name, points }) => name === 'samples' && points === 0)?.tests : [];
  const worth = shareOf(plan.subtasks.length > 0 ? 1 : 100 / stored.length);
  const tests = stored.map((test) => ({
    ...test,
    worth,
    sample: samples?.includes(test.name),
    handedInAs: terms.takesAnswers ? `${test.name}.out` : undefined,
  }));
  const members = plan.subtasks.map(({ name, points, tests }) => subtask(name, points, tests));
  const statements = tree.list('statements').filter((path) => path.endsWith('.pdf'));
  return draftOf(
    tree,
    {
      format: 'TPS',
      terms,
      comparison: ['case_sensitive', 'line_sensitive'],
      tests,
      root: wholeOf(members.length > 0 ? members : tests.map(({ name }) => name), settings.score_precision),
      statement: tree.first('statement/index.md', 'statement/index.pdf', 'statements/en_US.pdf', ...statements),
      examples,
      unchecked: ['validator', 'scripts'],
    },
    blobs,
  );
}
