import { doctorRouter } from './doctor.ts';
import { languagesRouter } from './languages.ts';
import { problemsRouter } from './problems.ts';
import { replaysRouter } from './replays.ts';

export const router = {
  doctor: doctorRouter,
  languages: languagesRouter,
  problems: problemsRouter,
  replays: replaysRouter,
};
