import { checkLanguages, examine } from '../doctor/index.ts';
import { configureFleet, Fleet } from '../executor/index.ts';
import { changeLanguage, forgetLanguage, isolation, listLanguages } from '../judge/index.ts';
import { api, type ApiContext, streamed } from './base.ts';

function fleetOf({ executor }: ApiContext): Fleet {
  if (executor instanceof Fleet) return executor;
  throw new Error('this process cannot use other machines');
}

export const machinesRouter = {
  watch: api.machines.watch.handler(({ context, signal }) => streamed(fleetOf(context).watch(signal))),
  configure: api.machines.configure.handler(({ input, context }) => configureFleet(fleetOf(context), input)),
};

export const doctorRouter = {
  isolation: api.doctor.isolation.handler(() => isolation()),
  languages: api.doctor.languages.handler(({ input, signal }) => checkLanguages(input?.ids, signal)),
  examine: api.doctor.examine.handler(({ signal }) => streamed(examine(signal))),
};

export const languagesRouter = {
  list: api.languages.list.handler(listLanguages),
  save: api.languages.save.handler(({ input }) => changeLanguage(input)),
  forget: api.languages.forget.handler(({ input }) => forgetLanguage(input.id)),
};
