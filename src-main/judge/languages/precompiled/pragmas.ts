// Many contestants open with `#pragma GCC optimize`, and after a pragma GCC reads no precompiled header. So the same
// pragmas are precompiled with the header, and laid before the source.

export const blank = String.raw`\s|//[^\n]*\n|/\*(?:[^*]|\*(?!/))*\*/`;
/** A line that is joined to the next can move the end of a comment. */
export const joinedLine = /(\\|\?\?\/)\s*\n/;
const pragma = String.raw`#[ \t]*pragma[ \t]+GCC[ \t]+(?:optimize|target)\b[\w \t(),"=.+-]*(?=\r?\n|//)`;
const include = String.raw`#[ \t]*include[ \t]*<bits/stdc\+\+\.h>`;

/** The lines before `<bits/stdc++.h>`, if they are all such pragmas. Else none. */
export function openingPragmas(text: string): string[] {
  const [opening = ''] = new RegExp(`^(?:${blank}|${pragma})*${include}`).exec(text) ?? [];
  if (joinedLine.test(opening)) return [];
  return [...opening.matchAll(new RegExp(`${blank}|(${pragma})`, 'g'))].flatMap(([, line]) => line?.trim() ?? []);
}

/** What `optimize` may change, and `pop_options` does not always put back. */
const macros = `OPTIMIZE OPTIMIZE_SIZE FAST_MATH SUPPORT_SNAN NO_MATH_ERRNO FINITE_MATH_ONLY RECIPROCAL_MATH
  NO_SIGNED_ZEROS NO_TRAPPING_MATH ASSOCIATIVE_MATH ROUNDING_MATH`.split(/\s+/);
const eachMacro = (verb: string): string[] => macros.map((name) => `#pragma ${verb}("__${name}__")`);

/** `header` is to be precompiled. With `closing` after it, options and macros are left as they were found. */
export function pragmaFiles(pragmas: readonly string[]): Record<'header' | 'closing', string> {
  const confined = ['#pragma GCC push_options', ...pragmas, '#include <bits/stdc++.h>', '#pragma GCC pop_options'];
  return {
    header: [...eachMacro('push_macro'), ...confined, ''].join('\n'),
    closing: [...eachMacro('pop_macro'), ''].join('\n'),
  };
}
