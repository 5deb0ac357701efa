import type { Overview } from './contract/contest-types.ts';
import { counted } from './format.ts';
import { phaseAt } from './standings/clock.ts';

export interface Step {
  title: string;
  /** How it stands, or what to do. */
  note: string;
  done: boolean;
  /** Where it is done: a tab of the window, and a command. */
  tab: string | null;
  command: string;
}

/** What a new contest needs of its host. None once it has begun: by its clock, or else with a team's submission. */
export function stepsBeforeStart(
  { settings, teams, problems, submissions, readOnly }: Overview,
  serving: boolean,
  now: number,
): Step[] {
  const { clock, languages } = settings;
  const solvers = teams.filter(({ solver }) => solver);
  const bySolvers = problems.flatMap((problem) => solvers.filter(({ name }) => problem.solvers.includes(name))).length;
  // Only in the demo do solvers take ranks.
  const isNew = clock
    ? phaseAt(clock, now) === 'before'
    : submissions <= bySolvers && !solvers.some(({ status }) => status === 'ranked');
  if (!isNew || readOnly || problems.every(({ limits }) => !limits)) return [];
  const entrants = teams.length - solvers.length;
  const steps: Step[] = [
    {
      title: 'Add the teams',
      note: entrants > 0 ? counted(entrants, 'team') : 'Import the class list, or let them register on the site.',
      done: entrants > 0,
      tab: 'teams',
      command: 'roster',
    },
    {
      title: 'Choose the languages',
      note: languages?.join(', ') ?? 'All are allowed. See which work on this computer.',
      done: languages !== null,
      tab: 'settings',
      command: 'check',
    },
    {
      title: 'Open the site',
      note: serving ? 'It is open. Hand out the codes.' : 'Or collect the programs from sticks, after the start.',
      done: serving,
      tab: 'site',
      command: 'serve',
    },
  ];
  const last = !clock
    ? { title: 'Set a clock', note: 'Without one, all that is handed in counts.', tab: 'settings', done: false }
    : clock.start === null
      ? { title: 'Start the clock', note: 'What is handed in before that scores nothing.', tab: null, done: false }
      : { title: 'Set the start', note: 'It starts by itself.', tab: 'settings', done: true };
  return [...steps, { ...last, command: 'clock' }];
}
