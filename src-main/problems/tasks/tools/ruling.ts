/*
 * What a scorer or a tester made of a run. Tools quote the program, in a complaint or as a log, so a line that looks
 * like a score may be the program's own. Each is therefore looked for in what the program wrote.
 */
import { type Ending, succeeded } from '../../../judge/index.ts';
import type { Tools } from '../../packages/manifest.ts';
import { excerpt } from '../jury-programs.ts';
import type { Decision } from '../protocols.ts';
import { toolEnded } from './toolbox.ts';

export const usualScorePattern = String.raw`Score[ \t]*=[ \t]*(\S+)`;
export const scoreRegExp = (pattern: string): RegExp => new RegExp(pattern, 'dgm');

/** With or without commas between the thousands. A comma or a full stop may follow it. */
const numberAtStart = /^[+-]?(\d{1,3}(,\d{3})+(?!\d)(\.\d+)?|\d+(\.\d+)?|\.\d+)(e[+-]?\d+)?/i;
const mostClaims = 64;

/** A piece of a tool's text that matches the score's pattern. */
interface Claim {
  /** NaN if it is no number. */
  value: number;
  /** From the start of the match to the end of its number. */
  text: string;
  /** The part of that before the number. */
  label: string;
  line: string;
  startsLine: boolean;
}

function claimsIn(text: string, pattern: string): Claim[] {
  return [...text.matchAll(scoreRegExp(pattern))].slice(-mostClaims).map((match) => {
    const [start, end] = match.indices?.[1] ?? [match.index, match.index + match[0].length];
    // A pattern without a group matches the words before the number too.
    const found = text.slice(start, end).replace(match.length > 1 ? /^\s+/ : /^[^]*?(?=[+-]?\.?\d)/, '');
    const digits = numberAtStart.exec(found)?.[0] ?? '';
    const lineStart = text.lastIndexOf('\n', match.index) + 1;
    const lineEnd = text.indexOf('\n', start);
    return {
      value: digits && /^[,.;]?\s*$/.test(found.slice(digits.length)) ? Number(digits.replaceAll(',', '')) : NaN,
      text: text.slice(match.index, digits ? end - found.length + digits.length : end).trim(),
      label: text.slice(match.index, start).trim(),
      line: text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd).trim(),
      startsLine: text.slice(lineStart, match.index).trim() === '',
    };
  });
}

/** A tool may change the spacing and the case of what it quotes. */
const loosely = (text: string): string =>
  [...text.replace(/\s/g, '').slice(0, 200)].map((char) => char.replace(/[^\w\u0080-\uffff]/, '\\$&')).join('\\s*');
const hasWords = ({ text }: Claim): boolean => /\p{L}/u.test(text.replace(/e[+-]?\d+$/i, ''));
const isLineOf = (written: string, start: string, end = ''): boolean =>
  new RegExp(`^[ \\t]*${loosely(start)}${end}`, 'im').test(written);

function isQuoted(claim: Claim, written: string): boolean {
  // Any output holds numbers.
  if (!hasWords(claim)) return isLineOf(written, claim.line, '\\s*$');
  // Most outputs have no such letter, and a pattern is slow to compile.
  const [letter] = /\p{L}/u.exec(claim.text) ?? [''];
  if (!written.includes(letter.toLowerCase()) && !written.includes(letter.toUpperCase())) return false;
  if (claim.startsLine) return new RegExp(`${loosely(claim.text)}(?!\\d)`, 'i').test(written);
  // Within a complaint, a quotation may be cut short, or end at its sign and be followed by a number of the tool's.
  return new RegExp(loosely(/\p{L}\s*[=:]$/u.test(claim.label) ? claim.label : claim.text), 'i').test(written);
}

/**
 * The output with the words of each score that a scorer may have quoted struck out, or null if it printed none such.
 * A scorer that gives the same score for that has worked it out itself.
 */
export function withoutQuoted(printed: string, pattern: string, written: string): string | null {
  const claims = claimsIn(printed, pattern);
  if (claims.length === 0 || !claims.every((claim) => hasWords(claim) && isQuoted(claim, written))) return null;
  const strike = (found: string): string => found.replace(/\p{L}/gu, (letter) => (/x/i.test(letter) ? 'y' : 'x'));
  return claims.reduce((rest, { text }) => rest.replace(new RegExp(loosely(text), 'gi'), strike), written);
}

export const onlyQuoted = (role: Said['role']): string =>
  `The ${role} printed no score but what the program wrote itself, which never counts.`;

interface Reading {
  pattern: string;
  better: 'lower' | 'higher';
  /** All that the program wrote. */
  written: string;
}

/**
 * The last score that the tool itself printed in this text, or `quoted` if all may be the program's. `alone` says that
 * the tool ended well and said nothing elsewhere; `echoes`, that this stream may repeat the program's lines as a log.
 */
function scoreIn(
  text: string,
  { pattern, better, written }: Reading,
  { alone, echoes }: { alone: boolean; echoes: boolean },
): number | 'quoted' | null {
  const claims = claimsIn(text, pattern);
  if (claims.length === 0) return null;
  const rank = (value: number): number => (value === 0 ? -Infinity : better === 'higher' ? value : -value);
  const worst = (some: Claim[]): number => some.map(({ value }) => value).reduce((a, b) => (rank(b) < rank(a) ? b : a));

  const last = claims.findLastIndex((claim) => !isQuoted(claim, written));
  if (last === claims.length - 1) return claims[last].value;
  if (last >= 0) {
    const isOnlyOwn = hasWords(claims[last]) && claims.slice(0, last).every((claim) => isQuoted(claim, written));
    // Of a tool that reports scores on the way, the program may have copied the last one to hide it.
    return isOnlyOwn || echoes ? claims[last].value : worst(claims.slice(last));
  }
  // An honest program may print its true score, as a comment. A tool that only quotes it would say more, or the same.
  if (echoes || !alone || claims.length === mostClaims) return 'quoted';
  const saysNoMore =
    claims.length === 1 &&
    claims[0].line === text.trim() &&
    !isLineOf(written.trim().replace(/\s+/g, ' '), claims[0].line, '$');
  const own = claims.filter(
    (claim) => claim.startsLine && (saysNoMore || !hasWords(claim) || !isLineOf(written, claim.text)),
  );
  return own.length > 0 ? worst(own) : 'quoted';
}

export interface Said {
  role: 'scorer' | 'tester';
  command: string[];
  ending: Ending;
  stdout: string;
}

/** What the tool said besides its score. A tester's standard output is mostly a copy of the program's. */
function wordsOf({ role, ending, stdout }: Said, { pattern, written }: Reading, onStdout: boolean): string {
  const own = role === 'scorer' ? stdout : onStdout ? stdout.slice(-4096) : '';
  const isScore = (line: string): boolean =>
    claimsIn(line, pattern).some((claim) => claim.startsLine && !(claim.value > 0 && isQuoted(claim, written)));
  const lines = `${own}\n${ending.stderr}`.split('\n').filter((line) => line.trim() && !/^note: run with/.test(line));
  return excerpt(Buffer.from(lines.filter((line, at) => at > 1000 || !isScore(line)).join('\n')));
}

/** `silent` is set where the tool ended well and gave no score at all. */
export function ruleOn(
  said: Said,
  { score: pattern }: Tools,
  better: Reading['better'],
  written: string,
): Decision & { silent?: boolean } {
  const { role, command, ending, stdout } = said;
  const reading = { pattern, better, written };
  const stderr = ending.stderr.toString();
  const alone = succeeded(ending) && (role === 'tester' || stderr.trim() === '');
  const usual = scoreIn(role === 'scorer' ? stdout : stderr, reading, { alone, echoes: false });
  // Topcoder's tester prints its score on standard output, and some scorers on standard error.
  const other =
    typeof usual === 'number' ? null : scoreIn(role === 'scorer' ? stderr : stdout, reading, { alone, echoes: true });
  const score = typeof other === 'number' ? other : (usual ?? other);
  if (typeof score === 'number' && score > 0 && Number.isFinite(score) && succeeded(ending))
    return { verdict: 'AC', message: '', score };

  const words = wordsOf(said, reading, typeof other === 'number');
  const withWords = (what: string, shown = words): string => (shown ? `${what} It says:\n${shown}` : what);
  // The shell's statuses for a command that is missing, or cannot be started.
  if (ending.exitCode === null || ending.exceeded || ending.startError || [126, 127].includes(ending.exitCode))
    return { verdict: 'JE', message: withWords(toolEnded(role, command, ending)) };
  // Most tools answer an output that they cannot parse with a panic.
  if (!succeeded(ending)) {
    const message = score === 0 && words ? words : withWords(toolEnded(role, command, ending));
    return { verdict: 'WA', message };
  }
  if (score === 'quoted') return { verdict: 'WA', message: withWords(onlyQuoted(role)) };
  if (score === null || !Number.isFinite(score)) {
    const what = `The ${role} printed no number that matches ${pattern}. If it words its score otherwise, give a pattern as "score" in tiltyard.yaml.`;
    const shown = excerpt(Buffer.from(`${stdout.slice(-4096)}\n${stderr}`));
    return { verdict: 'JE', message: withWords(what, shown), silent: score === null };
  }
  // AtCoder's tools give 0 to what they reject, and Topcoder's -1.
  const rejects = score === -1 ? role === 'tester' || words !== '' : score === 0 && words !== '';
  if (rejects) return { verdict: 'WA', message: words || `The ${role} gave it ${score}, and no reason.` };
  return { verdict: 'AC', message: '', score };
}
