// A task of CMS, in the layout that has a task.yaml.
import { posix } from 'node:path';
import { programFromFiles } from '../../../judge/index.ts';
import type { BlobStore } from '../../../platform/index.ts';
import type { Draft, Example } from '../format.ts';
import { withoutCrlf } from '../line-ends.ts';
import {
  draftOf,
  juryProgramAt,
  languageOf,
  type Olympiad,
  type OlympiadTest,
  olympiadTerms,
  readAttachments,
  readGraders,
  shareOf,
} from '../olympiad.ts';
import { filesAt } from '../programs.ts';
import { soundsSecret } from '../statement/read.ts';
import { idOf, some, type Tree } from '../tree.ts';
import { readScoring } from './scoring.ts';
import { readSettings, type Settings, taskFile } from './settings.ts';

const stemOf = (path: string): string => posix.parse(path).name;
const isCompanion = (path: string): boolean => /(\.h|\.hpp|lib\.pas)$/.test(path);

async function readTerms(tree: Tree, settings: Settings, blobs: BlobStore): Promise<Olympiad['terms']> {
  const { name = tree.name, title = name, time_limit: seconds, memory_limit: memoryMb } = settings;
  const checker = (): ReturnType<typeof juryProgramAt> =>
    juryProgramAt(tree, ['check/checker', 'cor/correttore'], blobs);
  const common = {
    ...olympiadTerms,
    id: idOf(name),
    title,
    protocol: 'cms' as const,
    attachments: await readAttachments(tree, 'att', blobs),
  };
  if (settings.output_only)
    return {
      ...common,
      limits: { cpuMs: 1000, memoryMb: 256 },
      takesAnswers: true,
      checkers: [(await checker()) ?? []].flat(),
    };

  if (seconds === undefined || memoryMb === undefined)
    throw tree.fault(`${taskFile} should give time_limit, in seconds, and memory_limit, in MB.`);
  const manager = await juryProgramAt(tree, ['check/manager', 'cor/manager'], blobs);
  const grader = manager ? 'stub' : 'grader';
  const graders = tree.list('sol').filter((path) => tree.has(path) && stemOf(path) === grader && !isCompanion(path));
  const run = {
    ...common,
    ...(await readGraders(tree, graders, () => tree.list('sol').filter(isCompanion), blobs)),
    limits: { cpuMs: Math.round(seconds * 1000), memoryMb },
    olympiad: { submittedAs: graders.length > 0 ? name : null },
  };
  if (!manager) {
    const files = { inputFile: settings.infile ?? null, outputFile: settings.outfile ?? null, filesOnly: true };
    return { ...run, ...files, checkers: [(await checker()) ?? []].flat() };
  }
  const { num_processes: processes = 1, user_io: io = graders.length > 0 ? 'fifo_io' : 'std_io' } = settings;
  const streams = io === 'std_io' ? 'standard' : 'pipes';
  return { ...run, interactor: manager, communication: { processes, streams, numbered: processes > 1, logs: false } };
}

/** CMS takes the one called solution to be right. The others are only played. */
async function readExamples(tree: Tree, blobs: BlobStore): Promise<Example[]> {
  const examples: Example[] = [];
  for (const path of tree.list('sol').filter((each) => languageOf(each) && !isCompanion(each))) {
    if (/^(grader|stub|template)/.test(stemOf(path))) continue;
    const expectations: Example['expectations'] = /^(solution|soluzione)$/.test(stemOf(path))
      ? [{ permitted: ['AC'] }]
      : [];
    examples.push({ program: programFromFiles(posix.basename(path), await filesAt(tree, path), blobs), expectations });
  }
  return examples;
}

function findStatement(tree: Tree, { name, primary_language: language = '' }: Settings): string | undefined {
  const files = [...tree.list('statement'), ...tree.list('testo')];
  const pdfs = files.filter((path) => path.endsWith('.pdf'));
  const isUsual = (path: string): boolean => /^(statement|testo)$/.test(stemOf(path));
  const nameOfLanguage =
    /^[a-z]{2}$/.test(language) && new Intl.DisplayNames('en', { type: 'language' }).of(language)?.toLowerCase();
  return (
    pdfs.find((path) => stemOf(path) === nameOfLanguage) ??
    pdfs.find(isUsual) ??
    pdfs.find((path) => stemOf(path) === 'english') ??
    files.find((path) => isUsual(path) && /\.(md|html|tex|txt)$/.test(path)) ??
    pdfs.find((path) => stemOf(path) === name || !soundsSecret(path))
  );
}

export async function readCms(tree: Tree, blobs: BlobStore): Promise<Draft> {
  const settings = await readSettings(tree);
  const { names, each, root } = await readScoring(tree, settings);
  const terms = await readTerms(tree, settings, blobs);
  const files = names.map((_, index) => [`input/input${index}.txt`, `output/output${index}.txt`]);
  // A manager is given no answer.
  const missing = files.flatMap((pair) => pair.slice(0, terms.interactor ? 1 : 2)).filter((path) => !tree.has(path));
  if (missing.length > 0)
    throw tree.fault(`tests are missing: ${some(missing)}. Make them with the task's own tools, such as cmsMake.`);
  const unlisted = tree.list('input').filter((path) => !files.some(([input]) => input === path));
  if (unlisted.length > 0)
    tree.warnings.add(`The task has ${names.length} tests, so these are not used: ${some(unlisted)}.`);
  if (settings.score_mode === 'max_subtask')
    tree.warnings.add('The task keeps a team’s best score on each subtask. In a contest, that is the rule "subtasks".');

  const tests: OlympiadTest[] = [];
  for (const [index, name] of names.entries()) {
    const [inputPath, answerPath] = files[index];
    const input = await tree.store(inputPath, blobs, withoutCrlf);
    const answer = tree.has(answerPath)
      ? await tree.store(answerPath, blobs, withoutCrlf)
      : blobs.put(new Uint8Array());
    tests.push({
      name,
      input,
      answer,
      worth: shareOf(each),
      handedInAs: terms.takesAnswers ? `output_${name}.txt` : undefined,
    });
  }
  const examples = terms.takesAnswers ? [] : await readExamples(tree, blobs);
  const task = { format: 'CMS', terms, tests, root, examples, statement: findStatement(tree, settings) };
  return draftOf(tree, { ...task, comparison: ['case_sensitive', 'line_sensitive'], unchecked: ['gen'] }, blobs);
}
