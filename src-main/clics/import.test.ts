import fc from 'fast-check';
import { zipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { overview } from '../contest/overview.ts';
import { startRejudge } from '../contest/judging/rejudge.ts';
import { sourceOf, submissionDetail } from '../contest/submissions/submissions.ts';
import { scratchFolder } from '../platform/testing/scratch.ts';
import { importContest } from './import.ts';
import { eventsOf, feedText, finalTable, oddName, smallContest } from './testing/small-contest.ts';
import { imported, jsonFiles, scratchFile } from './testing/sources.ts';
import { formatRelative, parseAbsolute, parseRelative } from './times.ts';

const zipOf = (files: Record<string, string | Uint8Array>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, data]) => [path, Buffer.from(data)])));
const fromFeed = (feed: string | Uint8Array) => imported(scratchFile('feed.ndjson', feed));
const fromPackage = (endpoints: object) => imported(scratchFolder(jsonFiles(endpoints)));

test('times are read in each of their forms', () => {
  fc.assert(fc.property(fc.integer(), (time) => parseRelative(formatRelative(time)) === time));
  expect(['0:00:59.9999', '-0:01:00', '5:00', '1:60:00'].map(parseRelative)).toEqual([59_999, -60_000, NaN, NaN]);
  const forms = [
    'T07:00:00Z',
    'T09:00:00.000+02',
    'T09:00:00+02:00',
    ' 05:30:00-0130',
    ' 00:00:00 PDT',
    'T07:00:0.000+0000',
  ];
  expect(new Set(forms.map((form) => parseAbsolute(`2021-04-05${form}`)))).toEqual(new Set([Date.UTC(2021, 3, 5, 7)]));
});

describe('a package', () => {
  test('gives its standings, groups, freeze and names, and nothing to judge', async () => {
    const { contest, table, warnings } = await fromPackage(smallContest());
    expect([table(), warnings]).toEqual([finalTable, []]);
    expect(table({ group: 'north' }).map(([rank, id]) => `${rank} ${id}`)).toEqual(['1 t1', '2 t3']);
    expect(table({ public: true })[1]).toEqual([2, 't2', 1, 50]);
    const { teams, problems, queue } = overview(contest);
    expect(teams.map(({ name, organisation }) => [name, organisation]).slice(0, 2)).toEqual([
      [oddName, 'Hill School'],
      ['Otters', ''],
    ]);
    expect(problems.map(({ label, title }) => `${label} ${title}`)).toEqual(['A Hats', 'B Rope Bridge']);
    expect(queue.waiting).toBe(0);
    expect(() => startRejudge(contest.database, {})).toThrow('no submission can be judged again');
  });

  test('says so when it cannot get at a source', async () => {
    const files = { ...jsonFiles(smallContest()), 'submissions/1/files.zip': 'a', 'submissions/1/./files.zip': 'b' };
    const { warnings } = await imported(scratchFile('package.zip', zipOf(files)));
    expect(warnings).toContainEqual(expect.stringMatching(/submissions.*sources may be missing/));
  });

  test('may be a zip around a folder, with sources, and leaves passwords behind', async () => {
    const accounts = [{ id: 'a', username: 'otters', password: 'swordfish-77', type: 'team', team_id: 't2' }];
    const zip = zipOf({
      ...jsonFiles({ ...smallContest(), accounts }, 'cup/'),
      'cup/event-feed.ndjson': feedText(eventsOf({ accounts })),
      'cup/submissions/s8/files.zip': zipOf({ 'rope.cpp': 'int main() {}' }),
      'cup/submissions/s2/files.zip': zipOf({ '../out.cpp': '' }),
    });
    const { contest, table, warnings } = await imported(scratchFile('cup.zip', zip));
    expect(table()).toEqual(finalTable);
    expect(await sourceOf(contest, 1)).toMatchObject([{ path: 'rope.cpp', text: 'int main() {}' }]);
    expect(warnings).toEqual([expect.stringMatching(/source of 1 submission.*leads out of the archive/)]);
    await contest.close();
    expect(readFileSync(contest.file, 'latin1')).not.toContain('swordfish');
  });

  test('may be set up in YAML and TSV, with the keys of older versions', async () => {
    const { submissions, judgements, 'judgement-types': types } = smallContest();
    const folder = scratchFolder({
      ...jsonFiles({ submissions, judgements, 'judgement-types': types }),
      'config/contest.yaml':
        'name: 007\nstart-time: 2021-04-05 09:00:00+02\nduration: 2:00:00\nscoreboard-freeze-length: ~\npenalty-time: 10\n',
      'config/problemset.yaml': 'problems:\n  - letter: A\n    short-name: hats\n  - letter: B\n    short-name: rope\n',
      'config/groups.tsv': 'groups\t1\n4\tThe North\n',
      'config/teams.tsv': 'teams\t1\nt1\t9\t4\tHares\tHill School\tHS\tNOR\nt2\t8\t\tOtters\n',
    });
    const { contest, table, warnings } = await imported(folder);
    expect(table({ group: 'the north' })).toEqual([[1, 't1', 1, 40]]);
    expect(overview(contest)).toMatchObject({
      settings: { name: '007' },
      teams: [{ organisation: 'Hill School' }, {}],
    });
    expect(warnings).toEqual([expect.stringContaining('Left out 3 submissions')]);
  });

  test('counts the latest finished judgement that is not withdrawn, and keeps the others', async () => {
    const source = smallContest();
    source.judgements.unshift(
      { id: 'j100', submission_id: 's1', judgement_type_id: 'AC' },
      { id: 'j101', submission_id: 's1', judgement_type_id: 'WA', valid: false },
      { id: 'j102', submission_id: 's1', judgement_type_id: null },
    );
    const { contest, table } = await fromPackage(source);
    expect(table()[1]).toEqual([2, 't1', 1, 10]);
    expect(submissionDetail(contest, 3).judgements.map(({ verdict }) => verdict)).toEqual(['AC', 'WA', 'WA']);
  });

  test('leaves a submission pending whose only finished judgement is withdrawn', async () => {
    const source = smallContest();
    for (const judgement of source.judgements) if (judgement.submission_id === 's1') judgement.current = false;
    source.judgements.push({ id: 'j100', submission_id: 's1', judgement_type_id: 'AC', valid: false });
    const { contest, warnings } = await fromPackage(source);
    expect(submissionDetail(contest, 3).judgements.flatMap(({ verdict }) => verdict ?? [])).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining('No judgement came for 1 submission')]);
  });

  const setUp = (contest: string, files = {}) =>
    imported(
      scratchFolder({
        'contest.yaml': `name: Cup\nduration: 5:00:00\n${contest}\nproblemset:\n  - letter: A\n    short-name: hats\n`,
        ...files,
      }),
    );

  test.each([
    ['scoreboard-freeze: 4:00:00', 60],
    ['scoreboard-freeze: 01:00:00', 60],
    ['scoreboard-freeze: 5:00:00', 0],
    ['scoreboard_freeze_duration: 0:30:00\nscoreboard-freeze-length: 1:00:00\nscoreboard-freeze: 1:00:00', 30],
  ])("has PC²'s problems, and its freeze from %s", async (freeze, minutes) => {
    const { settings, problems } = overview((await setUp(freeze)).contest);
    expect([settings.clock.freezeMs, problems.map(({ id }) => id)]).toEqual([minutes * 60_000, ['hats']]);
  });

  test('keeps every team of teams.tsv, whatever its number', async () => {
    const rows = ['null\t900\tnull\tA', '\t7\t\tB', '7\t902\t\tC', '7\t\t\tD', 'Total\t4'];
    const { contest, warnings } = await setUp('', { 'teams.tsv': `File_Version\t2\n${rows.join('\n')}` });
    expect(overview(contest).teams.map(({ id, name, groups }) => [id, name, ...groups].join())).toEqual([
      '900,A',
      'team-3,B',
      '7,C',
      'team-5,D',
    ]);
    expect(warnings).toEqual([
      expect.stringContaining('no team, such as line 6'),
      expect.stringContaining('3 teams with no number or a repeated one'),
    ]);
  });

  test('ranks only the teams of the first sort order', async () => {
    const source = smallContest();
    source.groups.push(
      { id: 'staff', hidden: true, sortorder: 0 },
      { id: 'main', sortorder: 1 },
      { id: 'firms', sortorder: 2 },
    );
    for (const team of source.teams) team.group_ids = [team.id === 't2' ? 'firms' : 'main'];
    source.teams.push({ id: 'tester', group_ids: ['staff'] });
    const { table, warnings } = await fromPackage(source);
    expect(Object.fromEntries(table().map(([rank, id]) => [id, rank]))).toMatchObject({ t1: 1, t2: null });
    expect(warnings).toEqual([expect.stringContaining('Left 1 team unranked')]);
  });

  test('charges for a compile error if it says so, and hides a hidden group', async () => {
    const source = smallContest();
    source['judgement-types'][3].penalty = true;
    source.groups.push({ id: 'staff', hidden: true });
    source.teams[1].group_ids = ['staff'];
    expect((await fromPackage(source)).table()[0]).toEqual([1, 't1', 1, 70]);
  });

  test('that is scored sums the best scores', async () => {
    const source = smallContest();
    source.contest.scoreboard_type = 'score';
    source.problems[0].max_score = 7;
    [10, 0, 60.5, 20, 0, 30].forEach((score, index) => (source.judgements[index].score = score));
    expect((await fromPackage(source)).table().map(([, id, score]) => `${id} ${score}`)).toEqual([
      't1 60.5',
      't2 37',
      't3 0',
    ]);
  });

  test('is held against its own scoreboard', async () => {
    const rows = [
      { team_id: 't2', score: { num_solved: 2, total_time: 155 } },
      { team_id: 't3', score: { num_solved: 1 } },
    ];
    const { warnings } = await fromPackage({ ...smallContest(), scoreboard: { rows } });
    expect(warnings).toEqual([expect.stringContaining('differs for 1 team, such as "Owls"')]);
  });
});

describe('a feed', () => {
  const older = eventsOf().map(({ type, data }, index) => ({
    type: type === 'contest' ? 'contests' : type,
    id: `e${index}`,
    op: 'create',
    data,
  }));
  const marked = `\ufeff${feedText().replaceAll('\n', '\r\n\r\n')}`;

  test.each([
    ['as it is', feedText()],
    ['in the older shape', feedText(older)],
    ['backwards', feedText(eventsOf().reverse())],
    ['with whole collections', feedText(Object.entries(smallContest()).map(([type, data]) => ({ type, data })))],
    ['with a mark, CRLF and empty lines', marked],
    ['in UTF-16', Buffer.from(marked, 'utf16le')],
    ['as one list', JSON.stringify(eventsOf(), null, 2)],
    ['with the penalty as a time', feedText().replace('"penalty_time":20', '"penalty_time":"0:20:00"')],
  ])('reads %s', async (_, feed) => {
    const { contest, table, warnings } = await fromFeed(feed);
    expect([table(), warnings]).toEqual([finalTable, []]);
    expect(overview(contest).teams.map(({ name }) => name)).toContain(oddName);
  });

  test('names the types that it does not know', async () => {
    const others = ['balloons', 'constructor', 'runs'].map((type) => ({ type, data: {} }));
    const { table, warnings } = await fromFeed(feedText([...others, ...eventsOf()]));
    expect([table(), warnings]).toEqual([finalTable, [expect.stringContaining('types: "balloons", "constructor".')]]);
  });

  const corrected = { id: 'j1', submission_id: 's1', judgement_type_id: 'CE' };
  test.each([
    [
      [
        { type: 'teams', id: 't3', data: { id: 't3', hidden: 'perhaps' } },
        { type: 'teams', id: 't3', data: null },
        { type: 'submissions', id: 's7', data: null },
        { type: 'judgements', id: 'j1', data: corrected },
      ],
    ],
    [
      [
        { type: 'teams', id: 'e90', op: 'delete', data: { id: 't3' } },
        { type: 'submissions', id: 's6', op: 'delete', data: { id: 's7' } },
        { type: 'judgements', id: 'e92', op: 'update', data: corrected },
      ],
    ],
  ])('applies later corrections and deletions, in shape %#', async (later) => {
    const { table } = await fromFeed(feedText([...eventsOf(), ...later]));
    expect(table()).toEqual([
      [1, 't1', 1, 30],
      [2, 't2', 1, 50],
    ]);
  });

  test('that is cut off inside a character keeps all before that line', async () => {
    const { contest, table, warnings } = await fromFeed(
      Buffer.from(`${feedText()}{"type":"teams","data":{"name":"ë`).subarray(0, -1),
    );
    expect([table(), overview(contest).teams[0].name]).toEqual([finalTable, oddName]);
    expect(warnings).toEqual([expect.stringContaining('is cut off')]);
  });
});

describe('a refusal leaves no file', () => {
  const feed = (text: string) => () => scratchFile('feed.ndjson', text);
  const files = (changed: Record<string, string>) => () => scratchFolder({ ...jsonFiles(), ...changed });

  test.each([
    [feed(feedText().replace('\n', '\n{"type":\n')), /Line 2 of .* is not valid JSON/],
    [feed(feedText().replace('2:00:00.000', '2 hours')), /Line 1 of .*"duration" is "2 hours", and must be a time/],
    [feed(feedText().replace('.000+02', '')), /"start_time" .* with its zone/],
    [feed(feedText(eventsOf().slice(1))), /does not describe a contest/],
    [feed('name,group\nAnna,7'), /Line 1 of/],
    [files({ 'teams.json': '[{"name": "Owls"}]' }), /teams.json, entry 1 has no "id"/],
    [files({ 'teams.json': '[{"id": 1,]' }), /teams.json is not valid JSON/],
    [files({ 'problems.json': '[]' }), /lists no problems/],
    [files({ 'submissions.json': '[{"id": 1, "problem_id": "hats"}]' }), /Submission 1 has no time/],
    [() => scratchFolder({ 'notes.txt': '' }), /is no contest package/],
    [
      () => scratchFolder({ ...jsonFiles(smallContest(), 'a/'), ...jsonFiles(smallContest(), 'b/') }),
      /several contests/,
    ],
  ])('%#', async (source, message) => {
    const folder = scratchFolder();
    await expect(importContest(join(folder, 'new.tiltyard'), source())).rejects.toThrow(message);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('nor touches one that is there', async () => {
    const file = scratchFile('old.tiltyard', 'precious');
    await expect(importContest(file, scratchFolder(jsonFiles()))).rejects.toThrow('already exists');
    expect([readFileSync(file, 'utf8'), readdirSync(dirname(file))]).toEqual(['precious', ['old.tiltyard']]);
  });
});
