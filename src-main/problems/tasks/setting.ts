import { formatBytes } from '../../../src-shared/format.ts';
import { describeProgram, type Job, prepareProgram, type ProgramRef, Refusal } from '../../judge/index.ts';
import { type BlobSource, type BundleFile, unpackBundle } from '../../platform/index.ts';
import type { Manifest, PackageTest } from '../packages/manifest.ts';
import type { PassSetup } from './pass.ts';
import { type JuryProgram, prepareJuryProgram } from './tools.ts';

/** The parts of a manifest that say how a submission is run. */
export type Terms = PassSetup['manifest'] &
  Pick<Manifest, 'include' | 'languages' | 'codeBytes' | 'compileLimits' | 'interactor' | 'checkers'>;

/** Where a package states no limit for its validator, it has this much more than twice the submission's. */
const validatorGraceMs = 15_000;

/** Packages know PyPy as Python. */
const codeOf = (language: string): string => (language === 'pypy3' ? 'python3' : language);

function checkAllowed({ languages, codeBytes }: Terms, program: ProgramRef, blobs: BlobSource): void {
  if (!languages && !codeBytes) return;
  const files = unpackBundle(blobs.get(program.hash));
  const { language, languageName } = describeProgram(files, program);
  if (language && languages && !languages.includes(codeOf(language))) {
    throw new Refusal(
      'CE',
      `This problem takes only ${languages.join(', ')}, and the program is of the kind ${languageName}.`,
    );
  }
  const size = files.reduce((sum, file) => sum + file.data.length, 0);
  if (codeBytes && size > codeBytes && language !== 'binary') {
    throw new Refusal('CE', `The source is ${formatBytes(size)}, and this problem allows ${formatBytes(codeBytes)}.`);
  }
}

/** Builds the submission, and then the package's programs. Throws a Refusal. */
export async function preparePassSetup(
  terms: Terms,
  test: Pick<PackageTest, 'args' | 'validatorArgs' | 'files'>,
  { program, limits, portable, record }: Pick<Job, 'program' | 'limits' | 'portable' | 'record'>,
  blobs: BlobSource,
): Promise<PassSetup> {
  const bundle = (hash: string | null | undefined): BundleFile[] => (hash ? unpackBundle(blobs.get(hash)) : []);
  const included = (language: string): BundleFile[] => bundle(terms.include[codeOf(language)] ?? terms.include.default);
  checkAllowed(terms, program, blobs);
  const runnable = await prepareProgram(program, blobs, {
    limits,
    portable,
    compileLimits: terms.compileLimits ?? undefined,
    include: { key: JSON.stringify(terms.include), files: included },
  });

  const { cpuMs, memoryMb } = terms.validatorLimits;
  const toolLimits = { cpuMs: cpuMs ?? validatorGraceMs + 2 * limits.cpuMs, memoryMb };
  const checkers: JuryProgram[] = [];
  for (const checker of terms.checkers) checkers.push(await prepareJuryProgram(checker, blobs, toolLimits, portable));
  return {
    manifest: terms,
    runnable: { ...runnable, argv: [...runnable.argv, ...test.args] },
    files: [...included(runnable.language), ...bundle(test.files)],
    flags: test.validatorArgs,
    interactor: terms.interactor && (await prepareJuryProgram(terms.interactor, blobs, toolLimits, portable)),
    ...{ checkers, limits, portable, record },
  };
}
