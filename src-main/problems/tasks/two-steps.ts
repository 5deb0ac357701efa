// The program is started twice, and all that the second start knows is a file that the first one wrote.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { faultOf } from '../../judge/index.ts';
import { playBatch } from './batch.ts';
import { subfolder } from './files.ts';
import { together } from './pass-setup.ts';
import { packageType, type PlayPass } from './passes.ts';

export const playTwoSteps: PlayPass = async (setup, paths, folder, pass) => {
  const { runnable, limits } = setup;
  const [between, nothing] = [join(folder, 'between'), join(folder, 'nothing')];
  for (const path of [between, nothing]) writeFileSync(path, '');
  const step = (number: number, input: string): ReturnType<PlayPass> => {
    const own = { ...runnable, argv: [...runnable.argv, String(number), between] };
    const place = subfolder(folder, `step-${number}`);
    return playBatch({ ...setup, runnable: own, writable: [between] }, { ...paths, input }, place, pass);
  };
  const first = await step(0, paths.input);
  if (first.decision) return first;
  const second = await step(1, nothing);
  const ending = together([first.ending, second.ending]);
  const slow =
    ending.cpuMs > limits.cpuMs
      ? faultOf({ ...ending, exceeded: 'cpu' }, runnable, limits, {
          who: 'The program',
          when: 'in its two steps together',
        })
      : null;
  return { ...second, ending, decision: second.decision ?? slow };
};

export const twoStepsType = packageType(({ twoSteps }) => twoSteps === true, playTwoSteps);
