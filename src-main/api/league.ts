import { joinLeague, keptLeagues, playLeague, removeLeague } from '../compare/index.ts';
import { api, streamed } from './base.ts';

export const leagueRouter = {
  run: api.league.run.handler(({ input, context, signal }) =>
    streamed(playLeague(input.request, context.executor, signal ?? new AbortController().signal, input.fresh)),
  ),
  join: api.league.join.handler(({ input, context }) => joinLeague(input.league, input.programs, context.executor)),
  list: api.league.list.handler(keptLeagues),
  remove: api.league.remove.handler(({ input }) => removeLeague(input.league)),
};
