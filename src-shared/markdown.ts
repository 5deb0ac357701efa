import MarkdownIt from 'markdown-it';
import footnotes from 'markdown-it-footnote';
import math from 'markdown-it-math/no-default-renderer';
import { markedFormula } from './statement-markup.ts';

/** A statement's Markdown, with tables, footnotes and marked formulas. The result is yet to be sanitised. */
export function markdownToHtml(source: string): string {
  const markdown = new MarkdownIt({ html: true }).use(footnotes).use(math, {
    inlineRenderer: (formula: string) => markedFormula(formula, 'inline'),
    blockRenderer: (formula: string) => markedFormula(formula, 'display'),
  });
  // A statement has no links, so none leads back from a footnote.
  markdown.renderer.rules.footnote_anchor = () => '';
  return markdown.render(source);
}
