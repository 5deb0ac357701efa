export const oddName = `<b>"Zoë" & 'Ünal'</b> \\ =1+1`;

/** Each is a team, a problem, a contest time and a judgement type. */
const attempts = [
  ['t1', 'hats', '0:10:59.999', 'WA'],
  ['t1', 'hats', '0:20:30.000', 'CE'],
  ['t1', 'hats', '0:30:59.999', 'AC'],
  ['t1', 'hats', '0:40:00.000', 'WA'],
  ['t2', 'hats', '0:15:00.000', 'PE'],
  ['t2', 'hats', '0:50:00.000', 'AC'],
  ['t2', 'rope', '1:45:00.000', 'AC'],
  ['t3', 'rope', '-0:05:00.000', 'AC'],
  ['t3', 'hats', '2:00:00.000', 'AC'],
  ['jury', 'hats', '0:01:00.000', 'AC'],
];

/** Rank, team, solved and penalty. A PE costs nothing here, and the contest is frozen from 1:30:00. */
export const finalTable = [
  [1, 't2', 2, 155],
  [2, 't1', 1, 50],
  [3, 't3', 0, 0],
];

type Entry = Record<string, unknown>;

export const smallContest = () => ({
  contest: {
    id: 'spring',
    name: 'Spring Cup',
    start_time: '2021-04-05T09:00:00.000+02',
    duration: '2:00:00.000',
    scoreboard_freeze_duration: '0:30:00',
    penalty_time: 20,
  } as Entry,
  'judgement-types': [
    { id: 'AC', name: 'Correct', solved: true, penalty: false },
    { id: 'WA', name: 'Wrong', solved: false, penalty: true },
    { id: 'PE', name: 'Badly laid out', solved: false, penalty: false },
    { id: 'CE', name: 'Does not compile', solved: false, penalty: false },
  ],
  problems: [
    { id: 'rope', label: 'B', name: 'Rope Bridge', ordinal: 2 },
    { id: 'hats', label: 'A', name: 'Hats', ordinal: 1, rgb: '#ff0000', time_limit: 2.5 },
  ] as Entry[],
  groups: [{ id: 'north', name: 'The North' }] as Entry[],
  organizations: [{ id: 'u1', name: 'Hill School', country: 'NOR' }],
  teams: [
    { id: 't1', name: oddName, label: '101', organization_id: 'u1', group_ids: ['north'] },
    { id: 't2', name: 'second', display_name: 'Otters' },
    { id: 't3', name: 'Owls', group_ids: ['north'] },
    { id: 'jury', name: 'Jury', hidden: true },
  ] as Entry[],
  submissions: attempts.map(([team_id, problem_id, contest_time], index): Entry => ({
    id: `s${index + 1}`,
    language_id: 'cpp',
    team_id,
    problem_id,
    contest_time,
  })),
  judgements: attempts.map((attempt, index): Entry => ({
    id: `j${index + 1}`,
    submission_id: `s${index + 1}`,
    judgement_type_id: attempt[3],
  })),
});

export const eventsOf = (endpoints: object = smallContest()) =>
  Object.entries(endpoints).flatMap(([type, data]): Entry[] =>
    Array.isArray(data) ? data.map((item) => ({ type, id: item.id, data: item })) : [{ type, id: null, data }],
  );

export const feedText = (events: object[] = eventsOf()) => events.map((event) => `${JSON.stringify(event)}\n`).join('');
