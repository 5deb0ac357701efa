import { join, sep } from 'node:path';
import type { RunResult, Verdict } from '../../../src-shared/run.ts';
import type { Ending } from '../../judge/index.ts';
import type { Manifest, Worth } from '../packages/manifest.ts';
import { tidy } from '../packages/score.ts';
import { decimal, type Span } from './compare-output.ts';
import { readLeft } from './files.ts';
import { breakdownOf, excerpt, type JuryProgram } from './jury-programs.ts';
import { checkerStdout, cms, frontier, hydro } from './olympiad-protocols.ts';
import type { Score } from './task.ts';

/** The files of one pass. */
export interface Paths {
  input: string;
  answer: string;
  /** What the checkers read: the submission's output, or what a testlib interactor wrote. */
  output: string;
  /** The one folder that validators may write to. */
  feedback: string;
}

/** What a validator, or the way that the program ended, made of a run. */
export interface Decision {
  verdict: Verdict;
  message: string;
  /** A score as such, or as a share of the test's. */
  score?: number;
  share?: number;
  /** Where the default validator found the first difference. */
  difference?: { output: Span; answer: Span };
}

export interface Protocol {
  interactorArgs(paths: Paths, flags: string[]): string[];
  checkerArgs(paths: Paths, flags: string[]): string[];
  /** Where to keep what a checker prints, if that is part of its ruling. */
  checkerStdout?(paths: Paths): string;
  /** The exit codes by which an interactor accepts. */
  accepts: number[];
  rule(tool: JuryProgram, ending: Ending, paths: Paths): Decision;
}

const maxFeedbackBytes = 64 * 1024;
const exitCodeOf = ({ exitCode, exceeded, startError }: Ending): number | null =>
  exceeded || startError ? null : exitCode;
const icpcArgs = ({ input, answer, feedback }: Paths, flags: string[]): string[] => [
  input,
  answer,
  feedback + sep,
  ...flags,
];

const icpc: Protocol = {
  interactorArgs: icpcArgs,
  checkerArgs: icpcArgs,
  accepts: [42],
  rule(tool, ending, { feedback }) {
    const said = (name: string): Buffer | null => readLeft(join(feedback, name), maxFeedbackBytes);
    const code = exitCodeOf(ending);
    if (code !== 42 && code !== 43) {
      const breakdown = breakdownOf(tool, ending, code === null ? '' : ', where 42 accepts and 43 rejects');
      return { verdict: 'JE', message: [breakdown, excerpt(said('judgeerror.txt'))].join('\n').trim() };
    }
    const numbers = ['score.txt', 'score_multiplier.txt'].map((name) => said(name)?.toString().trim());
    const odd = numbers.find((text) => text !== undefined && !(decimal.test(text) && Number.isFinite(Number(text))));
    if (odd !== undefined) {
      return {
        verdict: 'JE',
        message: `The validator gave the score "${excerpt(Buffer.from(odd))}", which is no number.`,
      };
    }
    const [score, share] = numbers.map((text) => (text === undefined ? undefined : Number(text)));
    const words = new Set([said('judgemessage.txt'), said('teammessage.txt')].map(excerpt).filter(Boolean));
    return {
      verdict: code === 42 ? 'AC' : 'WA',
      message: [...words].join('\n') || excerpt(ending.stderr),
      score,
      share,
    };
  },
};

/** Where a testlib interactor writes for the checker. */
export const interactorOutput = ({ feedback }: Paths): string => join(feedback, 'output');

/** Python and Java exit with 1 when they fail, which is also testlib's code for a wrong answer. */
const crash =
  /^(Traceback |Exception in thread |Error occurred during init|Error: (Could not find or load|LinkageError|Main method))/m;

/** What a validator that exits with 7 says after the word "points". */
function pointsGiven(said: string, message: string): Decision | null {
  const [, info, points = ''] = /^points (points_info=)?(\S*)/m.exec(said) ?? [];
  if (decimal.test(points) && Number.isFinite(Number(points))) return { verdict: 'AC', message, score: Number(points) };
  // quitpi may say anything, and only a number can be points.
  return info ? { verdict: 'AC', message: `The checker gave a note in place of points: ${message}`, score: 0 } : null;
}

const testlib: Protocol = {
  interactorArgs: (paths) => [paths.input, interactorOutput(paths), paths.answer],
  // Any other flags are for the default validator.
  checkerArgs: ({ input, output, answer }, flags) => [
    input,
    output,
    answer,
    ...(flags[0] === '--testset' ? flags : []),
  ],
  checkerStdout,
  accepts: [0, 7],
  rule(tool, ending, paths) {
    const code = exitCodeOf(ending);
    // testlib4j gives its verdict on the standard output.
    const printed = readLeft(checkerStdout(paths), maxFeedbackBytes);
    const message = excerpt(ending.stderr) || excerpt(printed);
    const said = `${ending.stderr.toString()}\n${printed?.toString() ?? ''}`;
    // Its exit code is the figure itself, which may be one of the codes below.
    const percent = Number(/^partially correct \((\d+)\)/m.exec(said)?.[1]);
    if (code !== null && percent <= 100 && [percent, percent + 16, percent + 50].includes(code)) {
      return { verdict: 'AC', message, share: percent / 100 };
    }
    if (code === 0) return { verdict: 'AC', message };
    if (code !== null && [1, 2, 4, 8].includes(code) && !crash.test(ending.stderr.toString()))
      return { verdict: 'WA', message };
    const given = code === 7 ? pointsGiven(said, message) : null;
    return given ?? { verdict: 'JE', message: breakdownOf(tool, { ...ending, stderr: Buffer.from(said) }) };
  },
};

export const protocols: Record<Manifest['protocol'], Protocol> = {
  icpc,
  testlib,
  cms,
  hydro: hydro(testlib),
  frontier: frontier(testlib),
};

/** The score of an accepted run, or what is wrong with the one that the validator gave. */
function acceptedScore({ accepted, given }: Worth, { score, share }: Decision): number | string {
  if (given === 'ignored' || (score === undefined && share === undefined)) {
    return accepted ?? 'gave no score, and the test has no maximum to give instead';
  }
  if (given === 'forbidden') return 'gave a score in a pass-fail group';
  if (score !== undefined && share !== undefined) return 'gave both a score and a multiplier';
  if (given === 'factor') return (score ?? share ?? 1) * (accepted ?? 1);
  const part =
    score !== undefined && (given === 'percent' || given === 'share') ? score / (given === 'percent' ? 100 : 1) : share;
  if (part !== undefined) {
    if (accepted === null) return 'gave a multiplier, and the test has no maximum';
    return part >= 0 && part <= 1
      ? given === 'whole'
        ? Math.floor(tidy(part * accepted))
        : part * accepted
      : `gave ${tidy(part)} times the maximum score`;
  }
  const value = score ?? 0;
  const beyond =
    (given === 'bounded' || given === 'whole') && (value < 0 || value > (accepted ?? Infinity) * (1 + 1e-6));
  return beyond ? `gave the score ${value}, outside 0 to ${accepted === null ? 'any' : tidy(accepted)}` : value;
}

/** Turns what became of a run into its verdict and its score. */
export function scored(decision: Decision, worth: Worth | null, { scoring, protocol }: Manifest): Score {
  const { verdict, message, score, share } = decision;
  const lost = (verdict: RunResult['verdict'], message: string): Score => ({
    verdict,
    message: message || 'The validator rejected the output, and gave no reason.',
    cost: null,
    points: verdict === 'JE' ? 0 : (worth?.rejected ?? 0),
  });
  const strict = protocol === 'icpc' && worth && ['bounded', 'forbidden'].includes(worth.given);
  if (verdict === 'WA' && strict && (score ?? share) !== undefined) {
    return lost('JE', 'The validator gave a score to an output that it rejected.');
  }
  if (verdict !== 'AC') return lost(verdict, message);
  // To testlib, no points and a part of them are ways to say that an output is not right.
  if (protocol === 'testlib' && (score === 0 || share === 0 || (!scoring && (share ?? 1) < 1)))
    return lost('WA', message);
  // Where every test has to pass, a part of one is not enough.
  if (!scoring && worth?.given === 'share')
    return (score ?? 1) < 1 ? lost('WA', message) : { verdict, message: '', cost: null, points: 100 };
  // Its points stand even where the tests state none.
  if (protocol === 'testlib' && !scoring && score !== undefined)
    return { verdict, message: '', cost: score, points: score };
  if (!worth) return { verdict, message: '', cost: scoring ? null : (score ?? null), points: scoring ? 0 : 100 };
  const found = acceptedScore(worth, decision);
  return typeof found === 'string'
    ? lost('JE', `The validator ${found}.`)
    : { verdict, message: '', cost: found, points: found };
}
