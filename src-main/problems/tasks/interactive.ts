import { rmSync, writeFileSync } from 'node:fs';
import { faultOf, type PairEnding, specOf, Transcript } from '../../judge/index.ts';
import { maxFileBytes } from '../formats/tree.ts';
import { playBatch } from './batch.ts';
import { readLeft } from './files.ts';
import { minDialogueBytes, validatorSpec, workplace } from './pass-setup.ts';
import { packageType, type PlayPass } from './passes.ts';
import { type Decision, interactorOutput, protocols } from './protocols.ts';

/** The interactor ran out of time over what a program had written before that one was stopped for its own limits. */
function floodedBy({ program, interactor }: PairEnding): boolean {
  return interactor.exceeded !== null && ['cpu', 'memory', 'output'].includes(program.exceeded ?? '');
}

export const playInteractive: PlayPass = async (setup, paths, folder, pass) => {
  if (setup.terms.relay?.[pass - 1] === 'batch') return playBatch(setup, paths, folder, pass);
  const { terms, interactor, runnable, limits, backend, signal } = setup;
  if (!interactor) throw new Error('the package has no interactor');
  const protocol = protocols[terms.protocol];
  const maxOutputBytes = Math.max(terms.outputBytes, minDialogueBytes);
  const transcript = setup.record ? new Transcript() : null;
  const pairing = {
    program: { ...specOf(runnable, limits), ...workplace(setup, folder, paths.input), maxOutputBytes },
    interactor: {
      ...validatorSpec(interactor, protocol.interactorArgs(paths, setup.flags), paths, setup),
      maxOutputBytes,
    },
    accepts: protocol.accepts,
    signal,
  };
  const ended = await backend.interact(pairing, transcript);
  const ruled = protocol.rule(interactor, ended.interactor, paths);
  const fault = faultOf(ended.program, runnable, limits);
  // Whoever ended first is the cause: what the other made of the silence that followed does not count.
  const programFirst = ended.first === 'program' || floodedBy(ended);
  const decision: Decision = programFirst || ruled.verdict === 'AC' ? (fault ?? ruled) : ruled;
  if (terms.protocol === 'testlib') {
    writeFileSync(paths.output, readLeft(interactorOutput(paths), maxFileBytes) ?? '');
    rmSync(interactorOutput(paths), { force: true, recursive: true });
  }
  const open = decision.verdict === 'AC' && (ruled.score ?? ruled.share) === undefined && setup.checkers.length > 0;
  return {
    decision: open ? null : decision,
    ending: ended.program,
    dialogue: transcript?.dialogue([ended.program]) ?? null,
  };
};

/** The program talks with the package's interactor. */
export const interactiveType = packageType(({ interactor }) => interactor !== null, playInteractive);
