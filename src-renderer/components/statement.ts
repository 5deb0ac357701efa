import DOMPurify from 'dompurify';
import katex from 'katex';
import renderMathInElement from 'katex/contrib/auto-render';
import { markdownToHtml } from '../../src-shared/markdown.ts';
import { formulaOptions } from '../../src-shared/statement-markup.ts';
import type { Statement } from '../../src-shared/statement.ts';

const delimiters = [
  { left: '$$', right: '$$', display: true },
  { left: '\\[', right: '\\]', display: true },
  { left: '\\(', right: '\\)', display: false },
  { left: '$', right: '$', display: false },
];

/** Only the statement's own pictures are shown: nothing is fetched. */
function placePictures(root: HTMLElement, pictures: Record<string, string>): void {
  for (const image of root.querySelectorAll('img')) {
    const name = image.getAttribute('src')?.replace(/^\.\//, '') ?? '';
    const source = Object.entries(pictures).find(([key]) => name === key || name === encodeURI(key))?.[1] ?? name;
    if (source.startsWith('data:image/')) Object.assign(image, { src: source, alt: image.alt });
    else image.replaceWith(image.alt);
  }
}

/**
 * A stranger's statement as harmless elements: no scripts, styles, forms or links. Formulas are typeset after the
 * cleaning, since they need the styles that the statement itself is denied.
 */
export function renderStatement({ format, text, pictures = {} }: Statement): HTMLElement {
  const root = DOMPurify.sanitize(format === 'markdown' ? markdownToHtml(text) : text, {
    RETURN_DOM: true,
    USE_PROFILES: { html: true },
    FORBID_TAGS: [
      'style',
      'form',
      'input',
      'button',
      'select',
      'textarea',
      'dialog',
      'audio',
      'video',
      'source',
      'a',
      'area',
    ],
    FORBID_ATTR: ['class', 'id', 'name', 'srcset', 'background', 'popover'],
  }) as HTMLElement;
  // Text that a style hides must not come to light when the style goes.
  for (const element of root.querySelectorAll<HTMLElement>('[style], [hidden]')) {
    const hidden = /display\s*:\s*none|visibility\s*:\s*hidden/i.test(element.getAttribute('style') ?? '');
    if (hidden || element.hidden) element.remove();
    else element.removeAttribute('style');
  }
  placePictures(root, pictures);
  const article = document.createElement('div');
  article.append(...root.childNodes);
  if (format === 'html') renderMathInElement(article, { ...formulaOptions, delimiters });
  const macros = {};
  for (const formula of article.querySelectorAll<HTMLElement>('[data-tex]')) {
    katex.render(formula.textContent, formula, {
      ...formulaOptions,
      macros,
      displayMode: formula.dataset.tex === 'display',
    });
  }
  return article;
}
