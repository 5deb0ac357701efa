import { findGame } from '../../src-shared/games/index.ts';
import { readTest } from '../../src-shared/games/test-file.ts';
import { decodeText } from '../../src-shared/text.ts';
import { type Job, type Judged, play, prepareProgram, type ProblemRef } from '../judge/index.ts';
import { packReplay } from '../platform/index.ts';
import type { Workbench } from './protocol.ts';

/** What a team's agents are taken to need beyond their runtime. Their limits add up to more than any machine has. */
const agentWorkingMb = 16;

/** The latest tests, read: every submission is judged on the same ones. */
const recentTests = new Map<string, { test: unknown; text: string }>();
const maxRecentTests = 64;

export async function judgeGame(
  job: Job,
  { id, rulesVersion }: ProblemRef & { kind: 'game' },
  bench: Workbench,
): Promise<Omit<Judged, 'judgedBy'>> {
  const game = findGame(id);
  if (game?.rulesVersion !== rulesVersion)
    throw new Error(`it does not have version ${rulesVersion} of the rules of ${id}`);
  const { limits, portable, record } = job;
  const runnable = await prepareProgram(job.program, bench.blobs, { limits, portable });

  const key = id + job.test.hash;
  let known = recentTests.get(key);
  if (!known) {
    const content = bench.blobs.get(job.test.hash);
    recentTests.set(key, (known = { test: readTest(game, content, job.test.name), text: decodeText(content) }));
    if (recentTests.size > maxRecentTests) recentTests.delete([...recentTests.keys()][0]);
  }
  const { test, text } = known;

  const agents = game.agents(test);
  if (agents > 1)
    await bench.reserve(
      limits.memoryMb + (agents - 1) * Math.min(limits.memoryMb, runnable.baseMemoryMb + agentWorkingMb),
    );
  const { result, dialogue } = await play({ game, test, runnable, limits, portable, record });
  const problem = { id, title: game.title, game: id, rulesVersion };
  const header = {
    problem,
    program: job.program.name,
    test: { name: job.test.name, hash: job.test.hash, text },
    agents,
    limits,
    result,
  };
  return { result, replay: dialogue && packReplay({ header, dialogue }) };
}
