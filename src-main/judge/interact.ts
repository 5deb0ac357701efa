import type { Dialogue } from '../../src-shared/replay/replay.ts';
import { chooseRunner } from './isolation.ts';
import type { PairEnding, Pairing } from './runner.ts';
import { Transcript } from './transcript.ts';

export interface Interaction extends Pairing {
  portable: boolean;
  record: boolean;
}

export interface Interacted extends PairEnding {
  dialogue: Dialogue | null;
  isolated: boolean;
}

/** Runs a program against an outside interactor, each confined, with the output of each as the input of the other. */
export async function interact(interaction: Interaction): Promise<Interacted> {
  const { runner, isolated } = await chooseRunner(interaction.portable);
  const transcript = interaction.record ? new Transcript() : null;
  const ended = await runner.interact(interaction, transcript);
  return { ...ended, dialogue: transcript?.dialogue([ended.program]) ?? null, isolated };
}
