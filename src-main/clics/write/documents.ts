import { awards } from './awards.ts';
import { judgements, scoreboard, state, submissions } from './results.ts';
import { contestEntry, groups, judgementTypes, languages, problems, teamsAndOrganizations } from './setup.ts';
import type { Snapshot } from './snapshot.ts';

export const provider = 'Tiltyard';
const api = {
  version: '2023-06',
  version_url: 'https://ccs-specs.icpc.io/2023-06/contest_api',
  provider: { name: provider },
};

const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** The text of each file at the top of a package, by its name. */
export function documentsOf(snapshot: Snapshot): Map<string, string> {
  const contest = contestEntry(snapshot);
  // Each comes after all that it refers to, which is the order that a feed needs.
  const collections = Object.entries({
    'judgement-types': judgementTypes(),
    languages: languages(snapshot),
    problems: problems(snapshot),
    groups: groups(snapshot),
    ...teamsAndOrganizations(snapshot),
    submissions: submissions(snapshot, contest.id),
    judgements: judgements(snapshot),
    awards: awards(snapshot),
  });
  const last = state(snapshot);
  const events = [
    { type: 'contest', id: null, data: contest },
    ...collections.flatMap(([type, entries]) => [
      ...(type === 'submissions'
        ? [{ type: 'state', id: null, data: { ...last, finalized: null, thawed: null, end_of_updates: null } }]
        : []),
      ...entries.map((data) => ({ type, id: data.id, data })),
    ]),
    { type: 'state', id: null, data: last },
  ];
  const singletons = Object.entries({ api, contest, state: last, scoreboard: scoreboard(snapshot), accounts: [] });
  return new Map([
    ...[...singletons, ...collections].map(([name, value]): [string, string] => [`${name}.json`, json(value)]),
    [
      'event-feed.ndjson',
      events.map((event, index) => `${JSON.stringify({ ...event, token: String(index + 1) })}\n`).join(''),
    ],
  ]);
}
