import { markdownToHtml } from '../../../../src-shared/markdown.ts';

/**
 * Markdown without its comments, which no page shows but anyone can find in a page's source. What looks like one in a
 * piece of code stays: each is numbered, and the real ones are those whose numbers do not come out as text.
 */
function withoutComments(source: string): string {
  const starts = /<!--|^ {0,3}\[(?:\/\/|comment|_metadata_[^\]\n]*)\]:/gim;
  const numbered = source.replace(starts, (start, at: number) =>
    start === '<!--' ? `<!--\uE000${at}\uE001` : start.replace('[', `[\uE000${at}\uE001`),
  );
  const shown = new Set(
    Array.from(markdownToHtml(numbered).matchAll(/(?<!<!--)\uE000(\d+)\uE001/g), ([, at]) => Number(at)),
  );
  let [kept, from] = ['', 0];
  for (const { 0: start, index } of source.matchAll(starts)) {
    if (index < from || shown.has(index)) continue;
    const closer = start === '<!--' ? '-->' : '\n';
    const end = source.indexOf(closer, index + 2);
    kept += source.slice(from, index) + (start === '<!--' ? '<!---->' : '');
    from = end < 0 ? source.length : end + closer.length;
  }
  return kept + source.slice(from);
}

export function readMarkdown(source: string): { text: string; html: string } {
  const text = withoutComments(source);
  return { text, html: markdownToHtml(text) };
}
