import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { Contest } from '../../src-main/contest/contest.ts';
import { standingsOf } from '../../src-main/contest/results/standings.ts';
import { updateSettings } from '../../src-main/contest/setup/settings.ts';
import { formatMs } from '../../src-shared/format.ts';
import { rank } from '../../src-shared/standings/board.ts';
import { ruleNames } from '../../src-shared/standings/rules/index.ts';
import { bigContest, resultMaker } from '../big-contest.ts';
import { type Bench, median, type Suite, timed } from '../report.ts';

const rounds = 9;
const newResults = 500;

/** So that no measure pays for the garbage of the one before it. */
function timedAfresh(work: () => unknown): Promise<number> {
  globalThis.gc?.();
  return timed(work);
}

async function openAndRank(file: string): Promise<void> {
  const contest = new Contest(file, { backups: false });
  standingsOf(contest);
  await contest.close();
}

async function measureOpening(bench: Bench, large: string, small: string): Promise<void> {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    for (const [index, file] of [large, small].entries()) times[index].push(await timedAfresh(() => openAndRank(file)));
  }
  const [whole, tenth] = times.map((list) => median(list.slice(1)));
  const detail = `${formatMs(whole)} against ${formatMs(tenth)}`;
  bench.check(
    'opening and ranking 1,000 teams and 50,000 submissions, over a tenth of that',
    whole / tenth,
    { atMost: 12 },
    detail,
  );
}

/** A new result is read from the file and ranked. The full ranking that it is set against reads nothing. */
async function measureNewResults(bench: Bench, contest: Contest, rule: string): Promise<void> {
  const facts = contest.read((ledger) => ledger.facts());
  const full = [];
  for (let round = 0; round < rounds; round++) full.push(await timedAfresh(() => rank(facts)));

  standingsOf(contest);
  const addResult = resultMaker(contest.database, rule);
  const times = [];
  for (let count = 0; count < newResults; count++) {
    contest.database.write(() => addResult(1), { durable: false });
    times.push(await timed(() => standingsOf(contest)));
  }
  if (!isDeepStrictEqual(standingsOf(contest), rank(contest.read((ledger) => ledger.facts())))) {
    throw new Error('the standings that were kept up to date differ from a full ranking');
  }
  const mean = times.reduce((sum, time) => sum + time, 0) / times.length;
  const detail = `mean ${mean.toFixed(2)} ms, slowest ${formatMs(Math.max(...times))}, full ${formatMs(median(full))}`;
  bench.check(`${rule}: one new result, over a full ranking`, mean / median(full), { atMost: 0.05 }, detail);
}

const suite: Suite = async (bench) => {
  const large = bigContest(join(bench.scratch, 'large.tiltyard'), 1000, 50_000);
  await measureOpening(bench, large, bigContest(join(bench.scratch, 'small.tiltyard'), 100, 5000));
  const contest = new Contest(large, { backups: false });
  for (const rule of ruleNames) {
    updateSettings(contest.database, { rule });
    await measureNewResults(bench, contest, rule);
  }
  await contest.close();
};

export default suite;
