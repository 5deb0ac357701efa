import type { Game, Outcome } from '../../../src-shared/games/game.ts';
import { Recorder } from '../../../src-shared/replay/recorder.ts';
import { Entry, type Replay } from '../../../src-shared/replay/replay.ts';

export interface HandPlay {
  replay: Replay;
  outcome: Outcome | null;
  /** How many of the lines were played before the game was over. */
  played: number;
}

/** Plays the lines as a game's only agent, who exits as soon as the judge expects that. */
export function playByHand<Test>(game: Game<Test>, test: Test, lines: readonly string[]): HandPlay {
  const recorder = new Recorder();
  let closed = false;
  const match = game.start(test, {
    send: (agent, line) => recorder.add(Entry.judge, agent, line, 0, line.length - 1, 0),
    closeInput: () => (closed = true),
    dismiss() {},
  });
  let played = 0;
  for (; played < lines.length && !match.outcome; played++) {
    const bytes = new TextEncoder().encode(lines[played]);
    recorder.add(Entry.program, 0, bytes, 0, bytes.length, 0);
    match.command(bytes, 0, bytes.length);
    if (!closed) continue;
    recorder.addText(Entry.exit, 0, '');
    match.exit();
  }
  const { outcome } = match;
  // Until it is lost, a game has no fault to show.
  const verdict = outcome?.won === false ? 'WA' : 'AC';
  const header: Replay['header'] = {
    problem: { id: game.id, title: game.title, game: game.id, rulesVersion: game.rulesVersion },
    program: 'You',
    test: { name: 'practice', hash: '', text: game.formatTest(test) },
    agents: 1,
    limits: game.limits,
    result: { verdict, cost: null, points: 0, message: '', cpuMs: 0, wallMs: 0, memoryKb: 0, isolated: false },
  };
  return { replay: { header, dialogue: recorder.dialogue() }, outcome, played };
}
