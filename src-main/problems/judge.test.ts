import { describe, expect, test, vi } from 'vitest';
import type { Game, Match, Outcome } from '../../src-shared/games/game.ts';
import { decodeReplay } from '../../src-shared/replay/codec.ts';
import type { ProgramRef } from '../judge/job.ts';
import { programFromFiles } from '../judge/languages/program.ts';
import { MemoryBlobs } from '../platform/blobs.ts';
import { jobOf } from './evaluate.ts';
import { judgeJob } from './judge.ts';

/** Each player is asked for a number in each of three rounds, and scores their sum. */
const sums = vi.hoisted(
  () =>
    ({
      id: 'sums',
      title: 'Sums',
      rulesVersion: 1,
      players: [2, 3],
      agents: () => 1,
      maxLineBytes: () => 100,
      parseTest: () => null,
      start(_, table, players = 1) {
        const totals: (number | null)[] = Array(players).fill(0);
        let step = -1;
        const next = () => {
          do step++;
          while (step < 3 * players && totals[step % players] === null);
          if (step >= 3 * players) match.outcome = { won: true, cost: 0, points: 0 };
          else table.send((match.turn = step % players), Buffer.from('go\n'));
        };
        const forfeit = (player: number) => {
          totals[player] = null;
          if (player === match.turn) next();
        };
        const match = {
          turn: 0,
          outcome: null as Outcome | null,
          command(bytes, start, end) {
            totals[match.turn]! += Number(Buffer.from(bytes.subarray(start, end)).toString());
            next();
          },
          exit: () => forfeit(match.turn),
          position: () => '',
          forfeit,
          outcomeOf: (player) =>
            totals[player] === null
              ? { won: false, message: 'It left.' }
              : { won: true, cost: 3, points: totals[player] },
        } satisfies Match;
        next();
        return match;
      },
    }) as Partial<Game>,
);
vi.mock('../../src-shared/games/index.ts', () => ({ findGame: () => sums }));

const blobs = new MemoryBlobs();
const source = (name: string, text: string) => programFromFiles(name, [{ path: name, data: Buffer.from(text) }], blobs);
const steady = source('steady.py', 'while True:\n    input()\n    print(5, flush=True)\n');
/** Answers once, and then does this. */
const inC = (deed: string) =>
  source(
    'other.c',
    `#include <stdio.h>\n#include <stdlib.h>\nint main() { char s[9]; scanf("%s", s); puts("7"); fflush(stdout); scanf("%s", s); ${deed} }`,
  );

describe.each([false, true])('two programs in one game (portable: %s)', (portable) => {
  const judge = (...players: ProgramRef[]) => {
    const problem = {
      ref: { kind: 'game', id: 'sums', rulesVersion: 1 },
      limits: { cpuMs: 1000, memoryMb: 128 },
    } as const;
    const test = { name: 'only', hash: blobs.put(Buffer.from('-')) };
    return judgeJob(jobOf(problem, players, test, { portable, record: true }), { blobs, reserve: async () => {} });
  };
  const won = { verdict: 'AC', points: 15, message: '' };

  test('each has a result of its own, in the job and in its replay', async () => {
    const { results, replay } = await judge(steady, inC('puts("1\\n1");'));
    expect(results).toMatchObject([won, { verdict: 'AC', points: 9 }]);
    const { header, dialogue } = decodeReplay(replay!);
    expect(header.players).toEqual([
      { program: 'steady.py', result: results[0] },
      { program: 'other.c', result: results[1] },
    ]);
    expect([header.agents, new Set(dialogue.agents)]).toEqual([2, new Set([0, 1])]);
  });

  test.each([
    ['abort();', 'RTE'],
    ['for (;;);', 'TLE'],
    ['scanf("%s", s);', 'ILE'],
    ['volatile char *all = malloc(300 << 20); for (int at = 0;; at = (at + 4096) % (300 << 20)) all[at] = 1;', 'MLE'],
    ['for (int at = 0; at < 9999; at++) putchar(48); fflush(stdout);', 'OLE'],
    ['', 'WA'],
    ['nonsense', 'CE'],
  ])('%s costs its own player %s from either seat, and the other nothing', async (deed, verdict) => {
    const lost = { verdict, points: 0 };
    const [first, second] = [await judge(inC(deed), steady), await judge(steady, inC(deed))];
    expect([first.results, second.results]).toMatchObject([
      [lost, won],
      [won, lost],
    ]);
    // Neither is billed for the other.
    expect(first.results[1].cpuMs).toBeLessThan(900);
    expect(first.results[1].memoryKb).toBeLessThan(100 * 1024);
  });

  test('a number of players that the game does not take is the judge’s error', async () => {
    expect((await judge(steady)).results).toMatchObject([
      { verdict: 'JE', message: expect.stringContaining('2 to 3 players') },
    ]);
  });
});
