import { type Context, Hono } from 'hono';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { htmlPage, policyAllowing } from '../../../src-shared/page.ts';
import { viewerFrameDocument, viewerFrameHeaders, viewerFramePath } from '../../../src-shared/replay/viewer-frame.ts';
import { builtPath, hashOf } from '../../platform/index.ts';

const policy = policyAllowing(
  "script-src 'self'",
  "style-src 'self'",
  "connect-src 'self'",
  'font-src data:',
  'img-src data: blob:',
  // A statement may be a PDF, and a package may bring a viewer.
  "frame-src 'self' blob:",
  "frame-ancestors 'none'",
);

const shell = htmlPage({
  title: 'Tiltyard',
  policy: null,
  head: '<link rel="icon" href="data:,"><link rel="stylesheet" href="/page.css"><script src="/page.js" defer></script>',
  body: '<div id="app"></div><noscript>This site needs JavaScript.</noscript>',
});

/** An answer that many get: it is packed once, and not sent again to a browser that has it. */
export function sharedAnswer(type: string, text: string): (c: Context) => Promise<Response> {
  const etag = `W/"${hashOf(text).slice(0, 32)}"`;
  const headers = {
    'content-type': `${type}; charset=utf-8`,
    'cache-control': 'no-cache',
    vary: 'accept-encoding',
    etag,
  };
  const packing = promisify(gzip)(text);
  return async (c) => {
    if (c.req.header('if-none-match') === etag) return c.body(null, 304, headers);
    if (!c.req.header('accept-encoding')?.includes('gzip')) return c.body(text, 200, headers);
    return c.body(await packing, 200, { ...headers, 'content-encoding': 'gzip' });
  };
}

/** The site's only files. No path from a request ever reaches the disk. */
export function pages(): Hono {
  const app = new Hono();
  app.get('/', (c) => c.html(shell, 200, { 'content-security-policy': policy }));
  app.get(viewerFramePath, (c) => c.body(viewerFrameDocument, 200, viewerFrameHeaders));
  for (const [file, type] of Object.entries({ 'page.js': 'text/javascript', 'page.css': 'text/css' })) {
    let answer: ReturnType<typeof sharedAnswer> | undefined;
    app.get(`/${file}`, (c) =>
      (answer ??= sharedAnswer(type, readFileSync(builtPath('pages', 'site', file), 'utf8')))(c),
    );
  }
  return app;
}
