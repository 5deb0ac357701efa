import { type Command, Option } from 'commander';
import { counted, formatBytes, formatMs, formatNumber, formatPoints } from '../../src-shared/format.ts';
import { objectiveSentence, scores, scoreUnit, verdictNames } from '../../src-shared/run.ts';
import { judgeProgram, type JudgeReport, type JudgeRequest } from '../compare/index.ts';
import { isolation } from '../judge/index.ts';
import type { LimitOptions } from './options.ts';
import * as cli from './options.ts';
import { Exit, formatTable, print, printJson, warn, withProgress } from './output.ts';
import { withExecutor } from './running.ts';
import { subtasksText } from './subtasks.ts';

type JudgeFlags = LimitOptions &
  Pick<
    JudgeRequest,
    'seed' | 'seeds' | 'objective' | 'replays' | 'outputs' | 'note' | 'source' | 'history' | 'portable' | 'stopEarly'
  > &
  cli.LaunchOptions & {
    test?: string[];
    jobs?: number;
    json?: boolean;
    jsonLines?: boolean;
  };

function printReport(report: JudgeReport, costUnit: string): void {
  const { verdict, points, objective, note, subtasks, tests, unplayed = [] } = report;
  const rows = tests.map((test) => [
    test.name,
    test.verdict,
    test.cost === null ? '-' : formatNumber(test.cost, 6),
    scores(test) ? formatPoints(test.points) : '-',
    formatMs(test.cpuMs),
    formatBytes(test.memoryKb * 1024),
  ]);
  print(formatTable(['test', 'verdict', `>${costUnit}`, '>points', '>CPU', '>memory'], rows));
  if (costUnit === scoreUnit && tests.some(({ cost }) => cost !== null)) print(objectiveSentence(objective));
  // One fault, such as a compile error, often stands on every test.
  const faults = Map.groupBy(
    tests.filter((test) => test.verdict !== 'AC'),
    (test) => test.message,
  );
  for (const [message, [first, ...others]] of faults) {
    print(`\n${first.name}${others.length > 0 ? ` and ${others.length} more` : ''}: ${message}`);
  }
  if (subtasks) print(`\n${subtasksText(subtasks)}`);
  if (note) print(`\n${note}`);
  if (unplayed.length > 0)
    print(`\nLeft out, since they cannot change the result: ${counted(unplayed.length, 'test')}.`);
  const won = tests.filter((test) => test.verdict === 'AC').length;
  print(
    `\n${verdictNames[verdict]} (${verdict}): ${won} of ${tests.length} ${unplayed.length > 0 ? 'played ' : ''}tests won, ${formatPoints(points)} points`,
  );
}

async function judge(problem: string, program: string, flags: JudgeFlags): Promise<void> {
  const { test: tests, seed, seeds, objective, replays, outputs, note, source, history, portable, jobs } = flags;
  const request = {
    problem,
    program,
    ...cli.givenLaunch(flags),
    tests,
    seed,
    seeds,
    objective,
    replays,
    outputs,
    note,
    source,
    history,
    portable,
    stopEarly: flags.stopEarly,
    limits: cli.givenLimits(flags),
    onTest: flags.jsonLines ? (test: object) => void process.stdout.write(`${JSON.stringify(test)}\n`) : undefined,
  };
  // Should the reader of the lines leave before the end, 0 would say that every test was won.
  if (flags.jsonLines) process.exitCode = Exit.cutOff;
  let warned = 0;
  const { report, measure } = await withExecutor({ jobs }, (executor) =>
    withProgress(judgeProgram(request, executor), ({ warnings, done, total }) => {
      warnings.slice(warned).forEach(warn);
      warned = warnings.length;
      return total === 0 || flags.jsonLines ? '' : `${done} of ${total} tests judged`;
    }),
  );
  if (!report) throw new Error('judging ended without a report');
  if (!report.isolated) warn((await isolation(portable)).notice);
  if (flags.json) printJson(report);
  else if (!flags.jsonLines) printReport(report, measure.unit);
  if ([report, ...report.tests].some(({ verdict }) => verdict === 'JE')) process.exitCode = Exit.judgeFault;
  else process.exitCode = report.verdict === 'AC' ? Exit.done : Exit.wanting;
}

export function judgeCommand(program: Command): void {
  program
    .command('judge')
    .description('judge one program')
    .argument('<problem>', "a game's name, or a problem package")
    .argument('<program>', 'an executable, a source file, a folder of sources, or a bundled solver such as ref:simple')
    .option(
      '--test <path>',
      'a test file or a folder of them, in place of the standard tests; repeatable',
      cli.repeated,
    )
    .option(...cli.seedsOption)
    .option(...cli.objectiveOption)
    .option('--seed <seed>', 'the seed of the standard tests')
    .option(...cli.argsOption)
    .option(...cli.flagsOption)
    .option(...cli.envOption)
    .option(...cli.timeLimitOption)
    .option(...cli.memoryLimitOption)
    .option(...cli.jobsOption)
    .option('--replays <dir>', 'write <test>.replay for each test into this folder')
    .option('--stop-early', 'leave out the tests that cannot change the verdict or the points')
    .option('--outputs <dir>', "write the program's whole output on each test into this folder, as <test>.txt")
    .option('--note <text>', 'a note in the history')
    .option('--source <path>', 'what a binary was built from, to keep in the history')
    .option(...cli.noHistoryOption)
    .option(...cli.portableOption)
    .option(...cli.jsonOption)
    .addOption(new Option('--json-lines', "print each test's result as a line of JSON, as it ends").conflicts('json'))
    .action(judge);
}
