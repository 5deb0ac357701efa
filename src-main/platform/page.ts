import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { htmlPage, policyAllowing } from '../../src-shared/page.ts';
import { builtPath } from './paths.ts';

export interface PageOptions {
  /** The folder of src-renderer/pages that is the page's app. */
  name: string;
  title: string;
  /** Anything that JSON can hold. The page reads it with `pageData`. */
  data: unknown;
  /** A replay in it has a package's viewer. That frame inherits the page's policy, which must then allow inline scripts. */
  hasViewer?: boolean;
  /** It may run scripts that lie beside it, on its server or on the disk. */
  hasNeighbours?: boolean;
}

/** One HTML file that holds a built page and its data. Its policy lets it run that script, and load nothing. */
export function selfContainedPage({ name, title, data, hasViewer, hasNeighbours }: PageOptions): string {
  const built = (file: string): string => readFileSync(builtPath('pages', name, file), 'utf8');
  // In a bundle these can stand only in strings and patterns, where the escape means the same.
  const script = built('page.js').replace(/<(?=\/script|!--)/gi, '\\x3c');
  const policy = policyAllowing(
    `script-src '${hasViewer ? 'unsafe-inline' : `sha256-${createHash('sha256').update(script).digest('base64')}`}'${hasNeighbours ? " 'self' file:" : ''}`,
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    'font-src data:',
  );
  const body = `<div id="app"></div>
<noscript>This page needs JavaScript. It uses no network.</noscript>
<script type="application/json" id="page-data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>`;
  return htmlPage({ title, policy, style: built('page.css'), body });
}
