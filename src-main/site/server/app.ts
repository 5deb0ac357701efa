import type { HttpBindings } from '@hono/node-server';
import { call, ORPCError } from '@orpc/server';
import { RPCHandler } from '@orpc/server/fetch';
import { type Context, Hono } from 'hono';
import { generateCookie, getCookie } from 'hono/cookie';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { type PublicBoard, siteLimits } from '../../../src-shared/contract/site-types.ts';
import { siteApiPath } from '../../../src-shared/contract/site.ts';
import { htmlPage, policyAllowing } from '../../../src-shared/page.ts';
import { viewerFrameDocument, viewerFrameHeaders, viewerFramePath } from '../../../src-shared/replay/viewer-frame.ts';
import { builtPath, hashOf } from '../../platform/index.ts';
import { readIdentity } from '../../store/index.ts';
import { publicIdOf } from '../outside.ts';
import type { Site } from '../site.ts';
import { tooLarge } from '../uploads.ts';
import { checkHost, checkOrigin, signInFirst, type SiteContext, tooMany, toSiteError } from './access.ts';
import { siteRouter } from './routes.ts';

type SiteApp = Hono<{ Bindings: HttpBindings }>;
type Call = Context<{ Bindings: HttpBindings }>;

const sessionSeconds = 30 * 24 * 3600;
const smallRequestBytes = 64 * 1024;
/** JSON spells some characters with six bytes. */
const uploadBytes = siteLimits.programBytes + 6 * siteLimits.testBytes;

/** "::ffff:10.0.0.7" is 10.0.0.7. */
export const plainAddress = (address = ''): string => address.replace(/^::ffff:/, '');

function refuse(c: Context, error: unknown, site: Site): Response {
  const refusal = toSiteError(error, site) as ORPCError<string, unknown>;
  return c.json({ json: refusal.toJSON() }, refusal.status as ContentfulStatusCode);
}

/** Before a byte of the body is read. Browsers always state its length. `uploads` are those under way, with their teams. */
function checkSize(c: Call, { caller }: SiteContext, uploads: Map<Call, string>): void {
  if (c.req.header('transfer-encoding')) throw new ORPCError('BAD_REQUEST', { message: 'State the Content-Length.' });
  const bytes = Number(c.req.header('content-length') ?? 0);
  if (bytes <= smallRequestBytes) return;
  if (!caller.session) throw signInFirst();
  if (bytes > uploadBytes) throw new ORPCError('PAYLOAD_TOO_LARGE', { message: tooLarge });
  const { team } = caller.session;
  if ([...uploads.values()].filter((other) => other === team).length >= siteLimits.uploadsAtOnce) {
    throw tooMany(`A team may have ${siteLimits.uploadsAtOnce} uploads under way. Wait for one to finish.`);
  }
  uploads.set(c, team);
}

export function createApp(site: Site, isKnownName: (name: string) => boolean, secure: boolean): SiteApp {
  // Cookies know nothing of ports, and one machine may serve two contests.
  const cookie = `tiltyard-${publicIdOf(readIdentity(site.contest.database))}`;
  const handler = new RPCHandler(siteRouter, { eventIteratorKeepAliveEnabled: false });
  const uploads = new Map<Call, string>();
  const boards = new WeakMap<PublicBoard, ReturnType<typeof sharedAnswer>>();

  const contextOf = (c: Call): SiteContext => ({
    site,
    caller: site.callerOf(plainAddress(c.env.incoming.socket.remoteAddress), getCookie(c, cookie)),
    setSession(secret) {
      const maxAge = secret === null ? 0 : sessionSeconds;
      const options = { httpOnly: true, sameSite: 'Strict', secure, path: '/', maxAge } as const;
      c.env.outgoing.setHeader('set-cookie', generateCookie(cookie, secret ?? '', options));
    },
  });

  const app: SiteApp = new Hono();
  app.onError((error, c) => refuse(c, error, site));
  app.use(async ({ env: { outgoing } }, next) => {
    outgoing.setHeader('cache-control', 'no-store');
    outgoing.setHeader('cross-origin-resource-policy', 'same-origin');
    outgoing.setHeader('referrer-policy', 'same-origin');
    outgoing.setHeader('x-content-type-options', 'nosniff');
    await next();
  });
  app.use(checkHost(isKnownName));
  app.use(`${siteApiPath}/*`, checkOrigin);
  app.route('/', pages());

  // The route that everyone calls after every change goes through the API like any other, but is encoded only once.
  app.get(`${siteApiPath}/board`, async (c) => {
    const board = await call(siteRouter.board, undefined, { context: contextOf(c), path: ['board'] });
    const answer = boards.get(board) ?? sharedAnswer('application/json', JSON.stringify({ json: board }));
    boards.set(board, answer);
    return answer(c);
  });
  app.post(`${siteApiPath}/*`, async (c) => {
    const context = contextOf(c);
    checkSize(c, context, uploads);
    const { response } = await handler
      .handle(c.req.raw, { prefix: siteApiPath, context })
      .finally(() => uploads.delete(c));
    return response ?? c.notFound();
  });
  return app;
}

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
function sharedAnswer(type: string, text: string): (c: Context) => Promise<Response> {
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
