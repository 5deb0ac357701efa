import { formatNumber } from '../format.ts';
import { quote } from '../text.ts';
import type { Outcome } from './game.ts';
import type { Line } from './line.ts';

/** ASCII that was written as UTF-16: a byte order mark, or a NUL beside each of its first characters. */
function isWide(bytes: Uint8Array): boolean {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  const begins = /^(\xff\xfe|\xfe\xff|[^\0]\0($|[^\0]($|\0))|\0[^\0]($|\0($|[^\0])))/.test(start);
  return begins && bytes.filter((byte) => byte === 0).length * 3 >= bytes.length;
}

/** A cause that makes the whole line unreadable, whatever the rules made of it. */
function encodingCause(bytes: Uint8Array): string | null {
  if (isWide(bytes)) {
    return 'the output is UTF-16; write plain ASCII text';
  }
  if (bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf) {
    return 'it begins with a byte order mark; write plain ASCII text without one';
  }
  return bytes.includes(0) ? 'it holds a NUL byte; print the text alone, not the whole buffer or its terminator' : null;
}

/** The loss by a line that breaks a rule. `whose` names the line: "Line 3", "Agent 2, round 5, line 5". */
export function brokenRule(whose: string, line: Line, cause: string, expected: string): Outcome {
  const bytes = line.bytes.subarray(line.start, line.end);
  return { won: false, message: `${whose}, ${quote(bytes)}: ${encodingCause(bytes) ?? cause}. Expected ${expected}.` };
}

export const lineName = (number: number): string => `Line ${formatNumber(number)}`;

/** Why the line's first token is no command. */
export function notACommand(line: Line, symbols: string): string {
  const first = String.fromCharCode(line.bytes[line.token]);
  if (symbols.includes(first)) return `a space must follow "${first}"`;
  return 'this is not a command; if it is a debugging line, print it to standard error instead';
}

/** Why the token that was read last is no number. */
export function notANumber(line: Line): string {
  const token = line.tokenBytes();
  if (token.length === 0) return 'a number is missing';
  const text = String.fromCharCode(...token.subarray(0, 400));
  const reasons: [RegExp, string][] = [
    [/^\d+$/, `has ${formatNumber(token.length)} digits`],
    [/^[+-]\d/, 'has a sign'],
    [/^[\d.]+e[+-]?\d+$/i, 'has an exponent'],
    [/^\d*\.\d+$/, 'has a decimal point'],
  ];
  const reason = reasons.find(([pattern]) => pattern.test(text))?.[1] ?? 'is not a number';
  return `${quote(token, 32)} ${reason}, and a number must be 1 to 9 plain decimal digits`;
}

/** For a line that goes on after its command is complete. */
export function surplus(line: Line): string {
  line.word();
  return `${quote(line.tokenBytes(), 32)} follows a complete command; each command needs a line of its own`;
}

/** Names the byte at this offset of the token that was read last. */
export function characterAt(line: Line, offset: number): string {
  const at = line.token + offset;
  return `character ${formatNumber(offset + 1)} is ${quote(line.bytes.subarray(at, at + 1))}`;
}
