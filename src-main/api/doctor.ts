import { examine } from '../doctor/examine.ts';
import { checkLanguages } from '../doctor/languages.ts';
import { isolation } from '../judge/isolation.ts';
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
