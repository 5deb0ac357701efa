import type { Command } from 'commander';
import type { SourceFile } from '../../../../src-shared/contract/contest.ts';
import { UserError } from '../../../../src-shared/errors.ts';
import { formatBytes } from '../../../../src-shared/format.ts';
import { withUserPath, writeBundle } from '../../../platform/index.ts';
import { print } from '../../output.ts';
import { idNumber, onContest } from './options.ts';
import { withContest } from './shared.ts';

function listing(files: SourceFile[]): string {
  const shown = ({ path, text, bytes }: SourceFile): string =>
    (files.length > 1 ? `==> ${path} <==\n` : '') +
    (text?.replaceAll('\r\n', '\n') ?? `(${formatBytes(bytes)}, not shown)\n`);
  // Printed as they are, tabs would come out as escapes.
  return files.map(shown).join('\n').replaceAll('\t', '    ');
}

async function run(file: string, id: number, flags: { diff?: boolean; to?: string }): Promise<void> {
  const { programFiles, sourceOf, submissionDetail } = await import('../../../contest/submissions/submissions.ts');
  const { expectNoFile } = await import('../../../store/file.ts');
  const { createTwoFilesPatch } = await import('diff');
  await withContest(file, (open) => {
    const { to } = flags;
    if (to !== undefined) {
      expectNoFile(to);
      return withUserPath(to, 'write', () => writeBundle(programFiles(open, id), to));
    }
    const source = listing(sourceOf(open, id));
    if (!flags.diff) return print(source.trimEnd());
    const { previous } = submissionDetail(open, id);
    if (previous === null) throw new UserError(`Submission ${id} is its team's first to that problem.`);
    const before = listing(sourceOf(open, previous));
    const patch = createTwoFilesPatch(
      `submission ${previous}`,
      `submission ${id}`,
      before,
      source,
      undefined,
      undefined,
      { timeout: 5000 },
    );
    print(patch?.trimEnd() ?? 'The two have too little in common to be compared.');
  });
}

export function sourceCommand(contest: Command): void {
  onContest(contest, 'source', "print a submission's source")
    .argument('<submission>', 'its id', idNumber)
    .option('--diff', "only what changed since the team's previous submission")
    .option('--to <dir>', 'write its files, exactly as they came, to a new folder')
    .action(run);
}
