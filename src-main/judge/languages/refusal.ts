/** Why a program cannot be started: a CE if the program is at fault, a JE if this machine is. */
export class Refusal extends Error {
  override name = 'Refusal';
  readonly verdict: 'CE' | 'JE';

  constructor(verdict: 'CE' | 'JE', message: string) {
    super(message);
    this.verdict = verdict;
  }
}
