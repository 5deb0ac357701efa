import { clicsRouter } from './clics.ts';
import { contestJudgingRouter } from './contest-judging.ts';
import { contestResultsRouter } from './contest-results.ts';
import { contestRunsRouter } from './contest-runs.ts';
import { contestSetupRouter } from './contest-setup.ts';
import { contestTeamsRouter } from './contest-teams.ts';
import { contestRouter } from './contest.ts';
import { compareRouter } from './compare.ts';
import { doctorRouter } from './doctor.ts';
import { languagesRouter } from './languages.ts';
import { machinesRouter } from './machines.ts';
import { packagesRouter } from './packages.ts';
import { problemsRouter } from './problems.ts';
import { replaysRouter } from './replays.ts';
import { siteHostRouter } from './site-host.ts';

export const router = {
  clics: clicsRouter,
  contest: contestRouter,
  contestJudging: contestJudgingRouter,
  contestResults: contestResultsRouter,
  contestRuns: contestRunsRouter,
  contestSetup: contestSetupRouter,
  contestTeams: contestTeamsRouter,
  compare: compareRouter,
  doctor: doctorRouter,
  languages: languagesRouter,
  machines: machinesRouter,
  packages: packagesRouter,
  problems: problemsRouter,
  replays: replaysRouter,
  siteHost: siteHostRouter,
};
