import { messageOf, UserError } from '../../src-shared/errors.ts';
import { readTest } from '../../src-shared/games/test-file.ts';
import { Entry, ticksPerMs, type Replay, type ReplayHeader } from '../../src-shared/replay/replay.ts';
import { indexSteps } from '../../src-shared/replay/steps.ts';
import { findViewer } from '../viewers/index.ts';
import type { Recording, Scene, Story } from '../viewers/viewer.ts';

/** A replay that is ready to be shown. */
export interface Run extends Recording {
  header: ReplayHeader;
  /** Null for a problem that has no picture here. */
  story: Story | null;
  /** Why a game has none. */
  warning: string | null;
}

export function openRun({ header, dialogue }: Replay): Run {
  const run: Run = { header, dialogue, steps: indexSteps(dialogue), story: null, warning: null };
  if (header.problem.game === null) return run;
  const viewer = findViewer(header.problem.game);
  if (viewer?.game.rulesVersion !== header.problem.rulesVersion) {
    return {
      ...run,
      warning: 'There is no picture, since this run followed the rules of another version of Tiltyard.',
    };
  }
  try {
    return { ...run, story: viewer.tell(readTest(viewer.game, header.test.text, 'its test'), run) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...run, warning: `There is no picture of this run: ${messageOf(error)}` };
  }
}

/** The judge stops at the first fault, so that is where the dialogue ends. */
export function faultOf({ header, steps }: Run): number | null {
  return header.result.verdict === 'AC' ? null : steps.last;
}

/** How long the judge waited for the step's command. */
export function millisecondsOf({ dialogue, steps }: Run, step: number): number {
  return step === 0 ? 0 : dialogue.ticks[steps.commands[step]] / ticksPerMs;
}

export function captionOf(run: Run, scene: Scene): string {
  const caption = run.story?.caption(scene);
  if (caption) return caption;
  const entry = run.steps.commands[scene.step];
  if (run.dialogue.kinds[entry] === Entry.exit) return 'The program exits.';
  const broke = scene.step === faultOf(run) && run.header.result.verdict === 'WA';
  return broke ? 'This line ends the game.' : 'A blank line, which the judge ignores.';
}
