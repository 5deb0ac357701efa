// Controls steer terminals, and format characters hide or reorder the text around them.
const unprintable = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}\u200b\ufeff]/gu;
const shortEscapes: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Text that is safe on one line of a terminal or a page: control characters become escapes. */
export function escapeControls(text: string): string {
  return text.replace(unprintable, (character) => {
    const code = character.charCodeAt(0);
    const hex = code.toString(16).padStart(code < 256 ? 2 : 4, '0');
    return shortEscapes[character] ?? (code < 256 ? `\\x${hex}` : `\\u${hex}`);
  });
}

const strictUtf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** A program's bytes as safe text. If they are not UTF-8, those outside ASCII are shown by value. */
export function printable(bytes: Uint8Array): string {
  try {
    return escapeControls(strictUtf8.decode(bytes));
  } catch {
    const characters = Array.from(bytes, (byte) =>
      byte < 128 ? String.fromCharCode(byte) : `\\x${byte.toString(16)}`,
    );
    return escapeControls(characters.join(''));
  }
}

/** The start of a program's line, in quotes, for a message. */
export function quote(bytes: Uint8Array, maxBytes = 60): string {
  if (bytes.length <= maxBytes) return `"${printable(bytes)}"`;
  let end = maxBytes;
  while (end > maxBytes - 3 && (bytes[end] & 0xc0) === 0x80) end--;
  return `"${printable(bytes.subarray(0, end))}…"`;
}

/** Whether it came from bytes that its encoding has no letter for. */
export const isGarbled = (text: string): boolean => text.includes('\ufffd');

export const guessedNamesNote = (encoding: string): string =>
  `The zip does not say how its names are written, and they were read as ${encoding}.`;

/** With LF line ends, whichever it had, and without the end-of-file mark of DOS editors. */
export function withLineFeeds(text: string): string {
  // A CRLF that was converted again is one line end. A pattern that looks ahead for its LF would take quadratic time.
  const lines = text.replace(/\r+\n?/g, (ends) => '\n'.repeat(ends.endsWith('\n') ? 1 : ends.length));
  // eslint-disable-next-line no-control-regex
  return lines.replace(/\x1a[\t\n ]*$/, '');
}

let collator: Intl.Collator | undefined;
/** `test2` before `test10`, the same on every machine. */
export const inNaturalOrder = (one: string, other: string): number =>
  (collator ??= new Intl.Collator('en-US', { numeric: true })).compare(one, other);
