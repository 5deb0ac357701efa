/* How a statement's HTML marks its formulas, for those who write it and those who show it. */
import { escapeHtml } from './page.ts';

export const formulaOptions = { throwOnError: false, strict: false, maxSize: 20 };

export const markedFormula = (source: string, mode: 'inline' | 'display'): string =>
  `<span data-tex="${mode}">${escapeHtml(source)}</span>`;

const entities: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

/** The text of a piece of HTML. Of the named entities, it knows those that escaping makes. */
export const textOf = (html: string): string =>
  html
    .replace(/<[^<>]*>/g, '')
    .replace(/&(?:#(\d{1,5})|(amp|lt|gt|quot|nbsp));/g, (_, code?: string, name = '') =>
      code ? String.fromCodePoint(Number(code)) : entities[name as string],
    );
