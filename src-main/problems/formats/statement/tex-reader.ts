/** A cursor in LaTeX source. Whatever is never closed runs to the end. */
export class TexReader {
  at = 0;
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  get ended(): boolean {
    return this.at >= this.text.length;
  }

  /** Takes what a sticky pattern matches here. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at += match[0].length;
    return match;
  }

  /** Takes the text up to a closer that is not escaped, not in braces, and not that of an inner opener. */
  until(closer: string, opener?: string): string {
    const { text } = this;
    const start = this.at;
    for (let depth = 0, braces = 0; !this.ended; this.at++) {
      if (opener && text.startsWith(opener, this.at)) depth++;
      else if (braces <= 0 && text.startsWith(closer, this.at) && depth-- === 0) break;
      if (text[this.at] === '\\') this.at++;
      else if (closer !== '}') braces += Number(text[this.at] === '{') - Number(text[this.at] === '}');
    }
    const taken = text.slice(start, this.at);
    this.at += closer.length;
    return taken;
  }

  /** The same where nothing is special. */
  verbatimUntil(closer: string): string {
    const found = this.text.indexOf(closer, this.at);
    const taken = this.text.slice(this.at, found < 0 ? undefined : found);
    this.at += taken.length + closer.length;
    return taken;
  }

  /** A command's next argument: a group, or one token. */
  argument(): string {
    return this.take(/\s*\{/y) ? this.until('}', '{') : (this.take(/\s*(\\[a-z]+|[^\s}])/iy)?.[1] ?? '');
  }

  option(): string | null {
    return this.take(/[ \t]*\[/y) && this.until(']');
  }
}

const maxExpansions = 2000;
const maxExpandedLength = 1024 * 1024;

/** Applies the text's own \newcommand and \def, in formulas too. */
export function expandMacros(source: string): string {
  const macros = new Map<string, { count: number; body: string }>();
  let reader = new TexReader(source);
  let done = '';
  for (let expansions = 0; !reader.ended;) {
    const defined = reader.take(/\\(?:(?:re)?newcommand\*?|providecommand|def)\s*\{?(\\[a-z]+)\}?((?:#\d)*)/iy);
    if (defined) {
      const count = Math.min(9, Number(reader.option() ?? defined[2].length / 2) || 0);
      macros.set(defined[1], { count, body: reader.argument() });
      continue;
    }
    const [token] = reader.take(/\\[a-z]+|\\?[^\\]+|\\\\?/iy) ?? [''];
    const macro = macros.get(token);
    if (!macro || expansions++ > maxExpansions) {
      done += token;
      continue;
    }
    const values = Array.from({ length: macro.count }, () => reader.argument());
    let room = maxExpandedLength - done.length - reader.text.length;
    const body = macro.body.replace(/#(\d)/g, (_, index) => {
      const value = values[index - 1] ?? '';
      return (room -= value.length) > 0 ? value : '';
    });
    if (room > 0) reader = new TexReader(body + reader.text.slice(reader.at));
  }
  return done;
}
