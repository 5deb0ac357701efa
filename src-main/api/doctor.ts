import { checkLanguages, examine } from '../doctor/index.ts';
import { isolation } from '../judge/index.ts';
import { api, toApiError } from './base.ts';

export const doctorRouter = {
  isolation: api.doctor.isolation.handler(() => isolation()),
  languages: api.doctor.languages.handler(({ input, signal }) => checkLanguages(input?.ids, signal)),
  examine: api.doctor.examine.handler(async function* ({ signal }) {
    try {
      yield* examine(signal);
    } catch (error) {
      throw toApiError(error);
    }
  }),
};
