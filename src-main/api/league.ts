import { UserError } from '../../src-shared/errors.ts';
import { joinLeague, keptLeagues, playLeague, removeLeague } from '../compare/index.ts';
import { api, streamed } from './base.ts';

export const leagueRouter = {
  run: api.league.run.handler(({ input, context, signal }) =>
    streamed(playLeague(input.request, context.executor, signal ?? new AbortController().signal, input.fresh)),
  ),
  join: api.league.join.handler(async ({ input, context }) => {
    const answers = await joinLeague(input.league, input.programs, context.executor);
    const left = answers.filter(({ outcome }) => outcome !== 'joined');
    if (left.some(({ outcome }) => outcome === 'refused' || left.length === answers.length))
      throw new UserError(left.map(({ message }) => message).join('\n'));
  }),
  list: api.league.list.handler(keptLeagues),
  remove: api.league.remove.handler(({ input }) => removeLeague(input.league)),
};
