// A match under another tool's referee, which means to start the players itself, and starts their stand-ins.
import { join } from 'node:path';
import * as judge from '../../../judge/index.ts';
import { readLeft, subfolder } from '../files.ts';
import { neverRun, specOfPlayer } from '../game.ts';
import { excerpt } from '../jury-programs.ts';
import type { Play } from '../task.ts';
import { pictureIn } from '../tools/picture.ts';
import { asOneWord, toolEnded } from '../tools/toolbox.ts';
import { type Arena, voided, withUnseenFaultsLast } from './arena.ts';
import { type Blame, faultsOf, idleSeats, playUntilSure, type Suspects } from './blame.ts';
import { conventions, type OutsideProtocol } from './reports.ts';

const maxSaidBytes = 16 * 1024 * 1024;

/** CodinGame's engine needs this from Java 16 on. As a flag, it would stop Java 8. */
const openedJava = { JDK_JAVA_OPTIONS: '--add-opens java.base/java.lang=ALL-UNNAMED' };

export async function withOutsideReferee(
  protocol: OutsideProtocol,
  command: string[],
  { players, limits, seed, record, box, bench }: Arena,
): Promise<() => Promise<Play>> {
  const { backend, signal } = bench;
  const { call, read, expects, heedsStatus } = conventions[protocol];
  const [first, ...words] = command;
  const commandIn = await box.prepare([first], backend);
  const playOnce = (suspects: Suspects): Promise<Blame & { play: Play }> =>
    box.withWorkshop(async (shop) => {
      const cwd = shop.enter();
      const stdout = join(shop.folder, 'referee-output');
      const transcript = record ? new judge.Transcript() : null;
      const { tool, seats } = await backend.host(
        {
          tool(standIns) {
            const { argv, env, ...start } = commandIn(cwd, {});
            const args = call(
              words,
              seed,
              standIns.map((standIn) => asOneWord(standIn, cwd)),
            );
            return { ...start, argv: [...argv, ...args], env: { ...env, ...openedJava }, stdout };
          },
          seats: players.map((program) => specOfPlayer(program, limits)),
          suspects,
          folder: subfolder(shop.folder, 'seats'),
          signal,
        },
        transcript,
      );
      const unused = { ...neverRun(tool), stderr: Buffer.alloc(0), stderrBytes: 0 };
      const endings = seats.map((seat, at) => (seat && !(players[at] instanceof judge.Refusal) ? seat.ending : unused));
      const said = readLeft(stdout, maxSaidBytes) ?? Buffer.alloc(0);
      const report = heedsStatus && !judge.succeeded(tool) ? null : read(said.toString(), players.length);
      const faults = faultsOf({ tool, seats }, report, players, limits);
      const idle = idleSeats(seats).filter((seat) => faults[seat]);
      const blame = { faults, idle, outputBytes: seats.map((seat) => seat?.outputBytes ?? 0) };
      const scores = faults.map((fault, at) => ({
        ...(fault ?? { verdict: 'AC' as const, message: '' }),
        cost: null,
        points: 0,
        rank: report?.ranks[at],
        endings: [endings[at]],
      }));
      const shown = {
        dialogue: transcript?.dialogue(endings) ?? null,
        picture: record ? pictureIn(cwd, box.root) : undefined,
      };

      const started = seats.some(Boolean);
      // Many referees break down with a player. If that counted for no one, a loser would only have to crash.
      if (started && (report || faults.some(Boolean))) {
        const wasSeen = (at: number): boolean => report !== null && (report.failed[at] || seats[at]?.first === true);
        return { play: { players: withUnseenFaultsLast(scores, wasSeen), ...shown }, ...blame };
      }
      const cause = started
        ? `It should ${heedsStatus ? 'exit with 0 and ' : ''}print ${expects}.`
        : `It never started a player. Check "protocol" in tiltyard.yaml, which is ${protocol}.`;
      const told = excerpt(Buffer.concat([said, tool.stderr]));
      const message = judge.sentences(toolEnded('referee', command, tool), cause, told && `It says:\n${told}`);
      return { play: { players: voided(scores, message), ...shown }, ...blame };
    });

  return async () => (await playUntilSure(playOnce)).play;
}
