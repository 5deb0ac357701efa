import type { Verdict } from '../../src-shared/run.ts';

/** All that is said of a secret test. The judge's own message may quote the program, and with it the secret. */
export const hints: Record<Verdict, string> = {
  AC: '',
  WA: 'A wrong answer, a broken rule, or an exit before the end. Think of the smallest and the largest cases.',
  TLE: 'It ran out of time. Try it on the largest test that the statement allows.',
  ILE: 'It waited for input while the judge waited for it. Flush after every command, and read only what is sent.',
  MLE: 'It used more memory than the limit. Try it on the largest test that the statement allows.',
  OLE: 'It wrote too much. Look for a loop that never ends, and send debugging lines to standard error.',
  RTE: 'It crashed, or exited with a status other than 0. Check array bounds, recursion and the end of the input.',
  CE: 'It did not compile.',
  JE: 'The judge failed, not your program. It costs you nothing. Tell the jury, who can judge it again.',
};
