import type { Command } from 'commander';
import type { Check, DoctorReport } from '../../src-shared/contract/doctor.ts';
import { examine } from '../doctor/index.ts';
import { jsonOption } from './options.ts';
import { print, printJson, showProgress } from './output.ts';

const marks = { waiting: '', works: 'ok', absent: 'absent', fails: 'FAILS' };
const sections = { guards: 'Guards', limits: 'Limits', languages: 'Languages' } as const;

function linesOf(check: Check & { version?: string | null }, previous: Check | undefined): string {
  const advice = check.advice === previous?.advice ? '' : check.advice.replace(/^(?=.)/gm, ' '.repeat(10));
  const name = check.version ? `${check.name} (${check.version})` : check.name;
  return `  ${marks[check.status].padEnd(8)}${name}: ${check.detail}\n${advice}`.trimEnd();
}

/** The report's text as far as it is known, in blocks that never change once they are there. */
function blocksOf(report: DoctorReport): string[] {
  const found = (['guards', 'limits', 'languages'] as const).flatMap((section) =>
    report[section]
      .filter(({ status }) => status !== 'waiting')
      .map(
        (check, index, checks) => (index === 0 ? `\n${sections[section]}\n` : '') + linesOf(check, checks[index - 1]),
      ),
  );
  return [report.system, ...found];
}

async function doctor({ json }: { json?: boolean }): Promise<void> {
  let [report, printed]: [DoctorReport | undefined, number] = [undefined, 0];
  for await (report of examine()) {
    const blocks = json ? [] : blocksOf(report);
    showProgress('');
    blocks.slice(printed).forEach(print);
    printed = blocks.length;
    const next = [...report.guards, ...report.limits, ...report.languages].find(({ status }) => status === 'waiting');
    if (next) showProgress(`Trying: ${next.name}`);
  }
  if (json) printJson(report);
  else print(`\n${report?.isolated ? 'Programs are isolated on this machine.' : report?.notice}`);
}

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('try what this machine can isolate, measure and compile')
    .option(...jsonOption)
    .action(doctor);
}
