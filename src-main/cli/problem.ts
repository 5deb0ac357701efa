import { type Command, Option } from 'commander';
import { counted } from '../../src-shared/format.ts';
import { createPackage, generateTests, keepTestlib, loadEditor } from '../problems/index.ts';
import { jsonOption } from './options.ts';
import { print, printJson, report } from './output.ts';

export function problemCommand(program: Command): void {
  const problem = program.command('problem').description('write a problem of your own');
  problem
    .command('new')
    .description('make a small working package to start from')
    .argument('[dir]', 'a folder that is new or empty (default: treasure, or sum for a simple one)')
    .addOption(
      new Option('--kind <kind>', 'simple reads its input and prints its answer')
        .choices(['simple', 'interactive'])
        .default('interactive'),
    )
    .option('--no-viewer', 'leave out the page that draws its replays')
    .option(...jsonOption)
    .action(async (given: string | undefined, options: { kind: string; viewer: boolean; json?: boolean }) => {
      const { kind } = options;
      const folder = given ?? (kind === 'simple' ? 'sum' : 'treasure');
      await (kind === 'simple' ? (await loadEditor()).createSimplePackage(folder) : createPackage(folder, options));
      if (options.json) return printJson({ folder, kind });
      if (kind === 'simple') {
        print(
          `Made ${folder}. Its statement is in statement/, its tests in data/, and its solution in submissions/accepted/.`,
        );
        return print(
          'Make its answers anew with "tiltyard problem answers", or edit it in the window, under Packages.',
        );
      }
      print(
        `Made ${folder}. Its rules are in output_validator/interactor.ts, and its tests in generators/generate.ts.`,
      );
      print('Check it with "tiltyard verify", and make its tests anew with "tiltyard problem generate".');
    });
  problem
    .command('answers')
    .description("make the answers of a simple problem's tests from its solution")
    .argument('<dir>', "the package's folder")
    .option(...jsonOption)
    .action(async (folder: string, flags: { json?: boolean }) => {
      const answers = await (await loadEditor()).remakeAnswers(folder);
      report(flags, { answers }, () => `Wrote ${counted(answers, 'answer')}.`);
    });
  problem
    .command('testlib')
    .description('keep a copy of testlib.h, for all checkers and interactors that come without it')
    .argument('<file>', 'testlib.h')
    .option(...jsonOption)
    .action((file: string, flags: { json?: boolean }) =>
      report(flags, { kept: keepTestlib(file) }, ({ kept }) => `Kept it as ${kept}.`),
    );
  problem
    .command('generate')
    .description("run a package's generators/generate in the sandbox, and put the files that it writes into data/")
    .argument('<dir>', "the package's folder")
    .action(async (folder: string) => {
      const names = await generateTests(folder);
      print(
        `Wrote ${counted(names.length, 'file')}, with ${counted(names.filter((name) => name.endsWith('.in')).length, 'test')}.`,
      );
    });
}
