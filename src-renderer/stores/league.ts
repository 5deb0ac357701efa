import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { LeagueRequest } from '../../src-shared/contract/league.ts';
import { UserError } from '../../src-shared/errors.ts';
import { leagueReport } from '../../src-shared/league/report.ts';
import { followLeague, type League } from '../../src-shared/league/types.ts';
import { api } from '../api.ts';
import { useAction, useAsync } from '../composables/async.ts';
import { fieldOf, limitsField, type ProgramField, toLeagueRequest } from '../views/compare/form.ts';
import { useCompare } from './compare.ts';

const plain = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

/** It outlives its screen, so a league goes on during a look at one of its games. The form is Compare's. */
export const useLeague = defineStore('league', () => {
  const compare = useCompare();
  const { form } = compare;
  const kept = useAsync((signal) => api.league.list(undefined, { signal }));
  const league = shallowRef<League | null>(null);
  const report = computed(() => league.value && leagueReport(league.value));
  /** The bots whose games are on show: none for all, one, or a pair. */
  const chosen = shallowRef<string[]>([]);

  const asked = shallowRef<LeagueRequest | null>(null);
  /** The form as it was when the league last took it in. */
  const taken = shallowRef({ fields: [] as ProgramField[], request: null as LeagueRequest | null });
  const edited = computed(() => {
    const { request } = taken.value;
    return (
      league.value !== null && request !== null && JSON.stringify(request) !== JSON.stringify(toLeagueRequest(form))
    );
  });

  const playing = useAction(
    async (signal, request: LeagueRequest, fresh: boolean) => {
      [league.value, asked.value, chosen.value] = [null, request, []];
      try {
        for await (const event of await api.league.run({ request, fresh }, { signal }))
          league.value = followLeague(league.value, event);
      } finally {
        if (league.value?.stopped === null) league.value = { ...league.value, stopped: 'interrupted' };
        void kept.reload();
      }
    },
    { inline: true },
  );

  async function start(): Promise<void> {
    if (playing.busy) return;
    const request = plain(toLeagueRequest(form));
    taken.value = { fields: [...form.programs], request };
    await playing.run(request, false);
  }

  /** Goes on with a league from before, or shows it if it was finished. */
  function open(request: LeagueRequest): Promise<void> {
    const { problem, tests = [], seed = '', players = null, games = null, portable, limits } = plain(request);
    Object.assign(form, { problem, tests, seed, players, games, portable, watch: false });
    form.programs = request.programs.map(fieldOf);
    form.limits = limitsField(limits);
    taken.value = { fields: [...form.programs], request: null };
    return playing.run(request, false);
  }

  /** With those who have joined since. */
  async function again(fresh: boolean): Promise<void> {
    if (asked.value && league.value)
      await playing.run({ ...asked.value, programs: league.value.setup.programs }, fresh);
  }

  /** The programs that were added to the form while the league plays. */
  const newcomers = computed(() =>
    playing.busy && league.value ? form.programs.filter((field) => !taken.value.fields.includes(field)) : [],
  );
  const joining = useAction(async () => {
    if (!league.value) return;
    const [fields, programs] = [newcomers.value, plain(newcomers.value)];
    const answers = await api.league.join({ league: league.value.setup.id, programs });
    const isIn = (_: unknown, at: number): boolean => answers[at].outcome !== 'refused';
    // Whatever else was changed in the form, before or meanwhile, is still no part of the league.
    const { fields: before, request } = taken.value;
    taken.value = {
      fields: [...before, ...fields.filter(isIn)],
      request: request && { ...request, programs: [...request.programs, ...programs.filter(isIn)] },
    };
    const messages = answers.flatMap(({ message }) => message || []);
    if (messages.length > 0) throw new UserError(messages.join('\n'));
  });

  return { kept, league, report, chosen, edited, playing, newcomers, joining, start, open, again };
});
