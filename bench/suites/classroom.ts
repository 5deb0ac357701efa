import { join } from 'node:path';
import { withContest } from '../../src-main/contest/contest.ts';
import { submissionDetail } from '../../src-main/contest/submissions/submissions.ts';
import { submit } from '../../src-main/contest/submissions/submit.ts';
import { formatMs } from '../../src-shared/format.ts';
import { type Judged, judgeBare } from '../classroom/bare.ts';
import { type Source, writeProblem, writeSource, writeSources } from '../classroom/class.ts';
import { precompiled, tiltyard } from '../command.ts';
import { median, type Suite } from '../report.ts';

const limitSeconds = 1;

/** One command gives every verdict, and then goes on to play what it has put off. */
async function judgeInContest(file: string, sources: Source[]): Promise<{ judged: Judged[]; allPlayedMs: number }> {
  const problems = [...new Set(sources.map(({ problem }) => problem.path))].flatMap((path) => ['--problem', path]);
  tiltyard('contest', 'create', file, '--rule', 'subtasks', ...problems);
  const ids = await withContest(file, ({ database }) =>
    sources.map(({ team, problem, path }) => submit(database, { team, problem: problem.id, program: path })),
  );
  const start = Date.now();
  tiltyard('contest', 'judge', file);
  const allPlayedMs = Date.now() - start;
  const judged = await withContest(file, (contest) =>
    ids.map((id) => {
      const { verdict, points, judgements, tests } = submissionDetail(contest, id);
      if (verdict !== 'CE' && tests.some(({ run }) => !run)) throw new Error(`submission ${id} lacks a run`);
      return { verdict: verdict ?? '', points: points ?? NaN, waitMs: (judgements[0].finishedAt ?? NaN) - start };
    }),
  );
  return { judged, allPlayedMs };
}

/** `--sources N` makes the class smaller, and `--cold` starts with nothing precompiled. */
const suite: Suite = async (bench) => {
  const { scratch } = bench;
  const problems = [
    writeProblem(scratch, 'whole', 20, 1, limitSeconds),
    writeProblem(scratch, 'parts', 20, 4, limitSeconds),
  ];
  const sources = writeSources(join(scratch, 'sources'), Number(bench.option('sources')[0] ?? 150), problems);
  if (bench.flag('cold')) process.env.TILTYARD_HOME = join(scratch, 'home');
  else {
    for (const language of ['cpp', 'py', 'java'] as const)
      tiltyard('judge', problems[0].path, writeSource(join(scratch, 'earlier'), 1000, language, 'AC'));
    await precompiled();
  }

  const { judged, allPlayedMs } = await judgeInContest(join(scratch, 'class.tiltyard'), sources);
  const bare = await judgeBare(sources, limitSeconds);
  sources.forEach(({ path, verdict }, index) => {
    const [ours, theirs] = [judged[index], bare[index]];
    if (ours.verdict !== verdict || theirs.verdict !== verdict || ours.points !== theirs.points)
      throw new Error(`${path} should be ${verdict}: ${JSON.stringify({ ours, theirs })}`);
  });

  const [waits, bareWaits] = [judged, bare].map((all) => all.map(({ waitMs }) => waitMs));
  const compare = (what: string, ours: number, theirs: number, atMost: number): void =>
    bench.check(
      `${what}, over a bare loop's`,
      ours / theirs,
      { atMost },
      `${formatMs(ours)} against ${formatMs(theirs)}`,
    );
  const bareEnd = Math.max(...bareWaits);
  compare(`the median wait of ${sources.length} submissions`, median(waits), median(bareWaits), 0.5);
  compare('the time until the last verdict', Math.max(...waits), bareEnd, 0.75);
  bench.note(
    `until every test is played: ${(allPlayedMs / bareEnd).toFixed(2)} of that loop's time; ${formatMs(allPlayedMs)}`,
  );
};

export default suite;
