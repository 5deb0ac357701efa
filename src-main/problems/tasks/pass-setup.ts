import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatBytes } from '../../../src-shared/format.ts';
import type { Limits } from '../../../src-shared/run.ts';
import type { Backend, Ending, Job, ProcessSpec, ProgramRef, Runnable } from '../../judge/index.ts';
import * as judge from '../../judge/index.ts';
import { type BlobSource, type BundleFile, unpackBundle, writeBundle } from '../../platform/index.ts';
import type { Manifest, PackageTest } from '../packages/manifest.ts';
import { subfolder } from './files.ts';
import { type JuryProgram, prepareJuryProgram } from './jury-programs.ts';
import { asOlympiadBuilds } from './olympiad-build.ts';
import type { Paths } from './protocols.ts';
import type { Workbench } from './task.ts';

/** What it takes to check an output. */
export interface CheckSetup {
  terms: Terms;
  flags: string[];
  interactor: JuryProgram | null;
  checkers: JuryProgram[];
  backend: Backend;
  signal?: AbortSignal;
}

/** All that the passes of one run share. */
export interface PassSetup extends CheckSetup {
  runnable: Runnable;
  /** For the submission's working folder. */
  files: BundleFile[];
  /** Files outside that folder that it may write. */
  writable?: string[];
  limits: Limits;
  record: boolean;
}

/** Megabytes may go either way in a dialogue, whatever a package allows of a batch program's output. */
export const minDialogueBytes = 256 * 1024 * 1024;

/** Most submissions need no more than their own empty scratch folder. */
export function workplace(
  { terms, files, writable = [] }: PassSetup,
  folder: string,
  input: string,
): Pick<ProcessSpec, 'cwd' | 'writable'> {
  if (files.length === 0 && !terms.inputFile && !terms.outputFile) return { writable };
  const cwd = subfolder(folder, 'submission');
  writeBundle(files, cwd);
  if (terms.inputFile) copyFileSync(input, join(cwd, terms.inputFile));
  return { cwd, writable: [cwd, ...writable] };
}

/** Several processes of one submission as one: their CPU time adds up, and each has the memory limit to itself. */
export function together(endings: Ending[]): Ending {
  const most = (figure: 'wallMs' | 'memoryKb'): number => Math.max(...endings.map((ending) => ending[figure]));
  return {
    ...(endings.find((ending) => !judge.succeeded(ending)) ?? endings[0]),
    cpuMs: endings.reduce((sum, { cpuMs }) => sum + cpuMs, 0),
    wallMs: most('wallMs'),
    memoryKb: most('memoryKb'),
  };
}

export function validatorSpec(tool: JuryProgram, args: string[], paths: Paths, { terms }: CheckSetup): ProcessSpec {
  return {
    ...tool,
    argv: [...tool.argv, ...args],
    readable: [...tool.readable, paths.input, paths.answer, paths.output],
    writable: [paths.feedback],
    maxOutputBytes: terms.validatorLimits.outputBytes,
    maxDiskBytes: Math.max(terms.validatorLimits.outputBytes, minDialogueBytes),
  };
}

/** The parts of a manifest that say how a submission is run. */
export type Terms = Pick<
  Manifest,
  | 'protocol'
  | 'outputBytes'
  | 'stderrCounts'
  | 'inputFile'
  | 'outputFile'
  | 'validatorLimits'
  | 'include'
  | 'forking'
  | 'filesOnly'
  | 'olympiad'
  | 'communication'
  | 'twoSteps'
  | 'languages'
  | 'codeBytes'
  | 'compileLimits'
  | 'interactor'
  | 'checkers'
  | 'relay'
>;

/** Where a package states no limit for its validator, it has this much more than twice the submission's. */
const validatorGraceMs = 15_000;

/** Packages know PyPy as Python. */
const codeOf = (language: string): string => (language === 'pypy3' ? 'python3' : language);

function checkAllowed({ languages, codeBytes }: Terms, program: ProgramRef, blobs: BlobSource): void {
  if (!languages && !codeBytes) return;
  const files = unpackBundle(blobs.get(program.hash));
  const { language, languageName } = judge.describeProgram(files, program);
  if (language && languages && !languages.includes(codeOf(language))) {
    throw new judge.Refusal(
      'CE',
      `This problem takes only ${languages.join(', ')}, and the program is of the kind ${languageName}.`,
    );
  }
  const size = files.reduce((sum, file) => sum + file.data.length, 0);
  if (codeBytes && size > codeBytes && language !== 'binary') {
    throw new judge.Refusal(
      'CE',
      `The source is ${formatBytes(size)}, and this problem allows ${formatBytes(codeBytes)}.`,
    );
  }
}

/** Builds the package's programs. Throws a Refusal. */
export async function prepareCheckSetup(
  terms: Terms,
  flags: string[],
  limits: Limits,
  { blobs, backend }: Pick<Workbench, 'blobs' | 'backend'>,
): Promise<CheckSetup> {
  const { cpuMs, memoryMb } = terms.validatorLimits;
  const toolLimits = { cpuMs: cpuMs ?? validatorGraceMs + 2 * limits.cpuMs, memoryMb };
  const checkers: JuryProgram[] = [];
  for (const checker of terms.checkers) checkers.push(await prepareJuryProgram(checker, blobs, toolLimits, backend));
  const interactor = terms.interactor && (await prepareJuryProgram(terms.interactor, blobs, toolLimits, backend));
  return { terms, flags, interactor, checkers, backend };
}

/** Builds the submission, and then the package's programs. Throws a Refusal. */
export async function preparePassSetup(
  terms: Terms,
  test: Pick<PackageTest, 'args' | 'validatorArgs' | 'files'>,
  { players: [program], limits, record }: Pick<Job, 'players' | 'limits' | 'record'>,
  { blobs, backend, signal }: Pick<Workbench, 'blobs' | 'backend' | 'signal'>,
): Promise<PassSetup> {
  const bundle = (hash: string | null | undefined): BundleFile[] => (hash ? unpackBundle(blobs.get(hash)) : []);
  const included = (language: string): BundleFile[] => bundle(terms.include[codeOf(language)] ?? terms.include.default);
  checkAllowed(terms, program, blobs);
  const runnable = await judge.prepareProgram(...asOlympiadBuilds(terms, program, blobs), {
    limits,
    backend,
    compileLimits: terms.compileLimits ?? undefined,
    include: { key: JSON.stringify(terms.include), files: included },
  });

  const given = [...included(runnable.language), ...bundle(test.files)];
  const own = bundle(program.hash);
  // An output file that was left in a team's folder must not pass for what the program wrote.
  const taken = [...given.map(({ path }) => path), terms.inputFile ?? [], terms.outputFile ?? []].flat();
  const isFree = ({ path }: BundleFile): boolean =>
    !taken.some((other) => `${other}/`.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  const maxProcesses = terms.forking?.includes(codeOf(runnable.language)) ? judge.driverProcesses : undefined;
  return {
    ...(await prepareCheckSetup(terms, test.validatorArgs, limits, { blobs, backend })),
    runnable: { ...runnable, argv: [...runnable.argv, ...test.args], maxProcesses },
    files: [...(own.length > 1 ? own.filter(isFree) : []), ...given],
    limits,
    record,
    signal,
  };
}
