import type { Game } from '../../src-shared/games/game.ts';
import type { Dialogue } from '../../src-shared/replay/replay.ts';
import type { Limits, RunResult } from '../../src-shared/run.ts';
import { chooseRunner } from './isolation.ts';
import { Switchboard } from './switchboard.ts';
import { bestOf } from './repeat.ts';
import { resultOf } from './result.ts';
import type { Runnable } from './runnable.ts';
import { specOf } from './runner.ts';
import { Transcript } from './transcript.ts';

export interface Play {
  game: Game;
  test: unknown;
  runnable: Runnable;
  limits: Limits;
  portable: boolean;
  record: boolean;
}

export interface Played {
  result: RunResult;
  /** Null if none was asked for, or the program never started. */
  dialogue: Dialogue | null;
}

/** Plays one program on one test. It blocks this process meanwhile, and throws only for the judge's own fault. */
export async function play({ game, test, runnable, limits, portable, record }: Play): Promise<Played> {
  const { runner, isolated } = await chooseRunner(portable);
  const once = async (): Promise<Played> => {
    const transcript = record ? new Transcript() : null;
    const switchboard = new Switchboard(game, test, transcript);
    const endings = await runner.play(specOf(runnable, limits), switchboard);
    const result = resultOf(switchboard, endings, { runnable, limits, isolated });
    return { result, dialogue: transcript && result.verdict !== 'CE' ? transcript.dialogue(endings) : null };
  };
  return bestOf(
    limits,
    once,
    ({ result }) => result.cpuMs,
    ({ result }) => result.verdict === 'AC',
  );
}
