import type { Command } from 'commander';
import { counted } from '../../src-shared/format.ts';
import { createPackage, generateTests, keepTestlib } from '../problems/index.ts';
import { jsonOption } from './options.ts';
import { print, report } from './output.ts';

export function problemCommand(program: Command): void {
  const problem = program.command('problem').description('write a problem of your own');
  problem
    .command('new')
    .description('make a small working interactive package to start from')
    .argument('[dir]', 'a folder that is new or empty', 'treasure')
    .option('--no-viewer', 'leave out the page that draws its replays')
    .action(async (folder: string, options: { viewer: boolean }) => {
      await createPackage(folder, options);
      print(
        `Made ${folder}. Its rules are in output_validator/interactor.ts, and its tests in generators/generate.ts.`,
      );
      print('Check it with "tiltyard verify", and make its tests anew with "tiltyard problem generate".');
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
