import { release, totalmem } from 'node:os';
import type { DoctorReport } from '../../src-shared/contract/doctor.ts';
import { counted, formatBytes } from '../../src-shared/format.ts';
import { usableCores } from '../judge/cores.ts';
import { isolation } from '../judge/isolation.ts';
import { describeMachine } from '../judge/languages/binary.ts';
import { perform, waiting } from './check.ts';
import { guardTrials } from './guards.ts';
import { languageTrials } from './languages.ts';
import { limitTrials } from './limits.ts';

/** Tries each guard, limit and language, and yields the whole report whenever it knows more. */
export async function* examine(signal?: AbortSignal): AsyncGenerator<DoctorReport> {
  const { runner, isolated, notice } = await isolation();
  const languages = languageTrials();
  const report: DoctorReport = {
    system: `${describeMachine(process)} (${release()}), ${counted(usableCores(), 'core')}, ${formatBytes(totalmem())}`,
    runner,
    isolated,
    notice,
    guards: guardTrials.map(waiting),
    limits: limitTrials.map(waiting),
    languages: languages.map((trial) => trial.waiting),
  };
  yield structuredClone(report);

  for (const [index, trial] of guardTrials.entries()) {
    const check = (report.guards[index] = await perform(trial, signal));
    // What a program managed to do outweighs what the kernel promised.
    if (check.status === 'fails' && report.isolated) {
      Object.assign(report, { isolated: false, notice: `The guard "${check.name}" is not in force.` });
    }
    yield structuredClone(report);
  }
  for (const [index, trial] of limitTrials.entries()) {
    report.limits[index] = await perform(trial, signal);
    yield structuredClone(report);
  }
  for (const [index, trial] of languages.entries()) {
    report.languages[index] = await trial.perform({ afresh: true, signal });
    yield structuredClone(report);
  }
}
