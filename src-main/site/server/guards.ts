import type { MiddlewareHandler } from 'hono';
import { isIP } from 'node:net';
import { hostname } from 'node:os';

/** Whether a name is this machine's own, or among those that the host has given. */
export function knownNames(given: readonly string[]): (name: string) => boolean {
  const own = hostname().toLowerCase();
  const names = new Set(['localhost', own, `${own.split('.')[0]}.local`, ...given.map((name) => name.toLowerCase())]);
  return (name) => names.has(name);
}

/**
 * A page elsewhere can point a name of its own at this machine, and then read the site as its own origin. It cannot
 * do that with a bare address, so every address is fine, and a name only if it is known.
 */
export function checkHost(isKnown: (name: string) => boolean): MiddlewareHandler {
  return async (c, next) => {
    const name = URL.parse(`http://${c.req.header('host') ?? ''}`)?.hostname ?? '';
    if (isIP(name.replace(/^\[|\]$/g, '')) || isKnown(name)) return next();
    return c.text('This site does not answer to that name. Use the address that the host shows.', 421);
  };
}

/** Browsers send cookies to another port of the same machine as if it were the same site, so this compares ports too. */
export const checkOrigin: MiddlewareHandler = async (c, next) => {
  const origin = c.req.header('origin');
  const fetchSite = c.req.header('sec-fetch-site') ?? 'none';
  const isOwn = origin === undefined || URL.parse(origin)?.host === c.req.header('host')?.toLowerCase();
  if (isOwn && ['none', 'same-origin'].includes(fetchSite)) return next();
  return c.text('Only the contest’s own pages may call this.', 403);
};
