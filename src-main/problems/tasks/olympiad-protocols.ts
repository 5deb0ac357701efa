// How the checkers of CMS, Hydro and Frontier-CS give a test's share of its points.
import { decimal } from './compare-output.ts';
import { readLeft } from './files.ts';
import { breakdownOf, excerpt } from './jury-programs.ts';
import type { Decision, Paths, Protocol } from './protocols.ts';

const maxSaidBytes = 64 * 1024;

/** Where a checker's or a manager's standard output is kept. */
export const checkerStdout = ({ output }: Paths): string => `${output}.said`;
const printed = (paths: Paths): Buffer => readLeft(checkerStdout(paths), maxSaidBytes) ?? Buffer.alloc(0);

const ofShare = (share: number, message: string): Decision =>
  share > 0 ? { verdict: 'AC', message, share } : { verdict: 'WA', message };

/** CMS puts these words into the contestant's language. */
const stockWords: Record<string, string> = {
  success: 'The output is correct.',
  partial: 'The output is partly correct.',
  wrong: 'The output is not correct.',
};

/** The outcome, from 0 to 1, is the first line of the standard output, and the exit code is 0 whatever it is. */
export const cms: Protocol = {
  interactorArgs: () => [],
  checkerArgs: ({ input, answer, output }) => [input, answer, output],
  checkerStdout,
  accepts: [0],
  rule(tool, ending, paths) {
    if (ending.exitCode !== 0 || ending.exceeded) return { verdict: 'JE', message: breakdownOf(tool, ending) };
    const outcome = printed(paths).toString().split('\n')[0].trim();
    if (!decimal.test(outcome) || Number(outcome) < 0) {
      const advice = `, and printed "${excerpt(Buffer.from(outcome))}" where an outcome from 0 to 1 belongs`;
      return { verdict: 'JE', message: breakdownOf(tool, ending, advice) };
    }
    const message = excerpt(ending.stderr).replace(
      /^translate:(success|partial|wrong)$/m,
      (_, key: string) => stockWords[key],
    );
    return ofShare(Number(outcome), message);
  },
};

/** Hydro's checkers are testlib's. A figure up to 1 is a share, and a larger one a percentage. */
export function hydro(testlib: Protocol): Protocol {
  return {
    ...testlib,
    rule(tool, ending, paths) {
      const said = ending.stderr.toString();
      const ruled = testlib.rule(tool, ending, paths);
      if (ruled.verdict === 'JE') return ruled;
      const outright = /^(?:ok|wrong answer|wrong output format) \s*score\((\d+)\)/.exec(said);
      if (outright) return { ...ruled, verdict: Number(outright[1]) > 0 ? 'AC' : 'WA', score: Number(outright[1]) };
      const figure = ruled.score ?? Number(/^partially correct \((\d+)\)/.exec(said)?.[1] ?? NaN);
      return Number.isNaN(figure) ? ruled : ofShare(figure > 1 ? figure / 100 : figure, ruled.message);
    },
  };
}

/** Those of Frontier-CS are testlib's too, and name the share in their message. Without one, only "ok" scores. */
export function frontier(testlib: Protocol): Protocol {
  return {
    ...testlib,
    rule(tool, ending, paths) {
      const ruled = testlib.rule(tool, ending, paths);
      const ratio = /Ratio: (\d*\.?\d+)/.exec(printed(paths).toString() || ending.stderr.toString());
      // Its checkers also give testlib's FAIL to an output that they cannot parse.
      if (ending.exitCode === 3) return { verdict: 'WA', message: excerpt(ending.stderr) };
      if (ruled.verdict === 'JE') return ruled;
      return ofShare(ratio ? Number(ratio[1]) : Number(ending.exitCode === 0), ruled.message);
    },
  };
}
