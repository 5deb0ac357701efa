import { implement, ORPCError, ValidationError } from '@orpc/server';
import { siteLimits } from '../../../src-shared/contract/site-types.ts';
import { type Access, siteContract } from '../../../src-shared/contract/site.ts';
import { UserError } from '../../../src-shared/errors.ts';
import type { Site } from '../site.ts';
import type { Caller } from '../broadcast.ts';

export interface SiteContext {
  site: Site;
  caller: Caller;
  /** Gives the browser its cookie, or with null takes it away. */
  setSession(secret: string | null): void;
}

export const signInFirst = (): ORPCError<string, unknown> =>
  new ORPCError('UNAUTHORIZED', { message: 'Sign in first.' });
export const tooMany = (message: string): Error => new ORPCError('TOO_MANY_REQUESTS', { message });
const forbidden = (message: string): Error => new ORPCError('FORBIDDEN', { message });

function refusalOf(access: Access | undefined, { site, caller }: SiteContext): Error | null {
  switch (access) {
    case 'anyone':
      return null;
    case 'team':
      return caller.session ? null : signInFirst();
    case 'contestant':
      if (!caller.session) return signInFirst();
      return site.outside(({ started }) => started) ? null : forbidden('The contest has not started.');
    case 'afterwards':
      return site.outside(({ replaysOpen }) => replaysOpen) ? null : forbidden('The host has not opened the replays.');
    default:
      return forbidden('No one may call this.');
  }
}

/** Only a refusal of the caller's own input keeps its words. Any other failure may name the host's files. */
export function toSiteError(error: unknown, site: Site): Error {
  if (error instanceof ORPCError && error.cause instanceof ValidationError) {
    const [{ path = [], message }] = error.cause.issues;
    return new ORPCError('BAD_REQUEST', { message: `The ${path.join(' ') || 'request'} cannot be used. ${message}.` });
  }
  if (error instanceof ORPCError) return error;
  if (error instanceof UserError && !error.cause) return new ORPCError('BAD_REQUEST', { message: error.message });
  site.reportFailure(error);
  return new ORPCError('INTERNAL_SERVER_ERROR', { message: "The host's computer could not do that. Tell the jury." });
}

/** Every route passes here before its input is even looked at. */
export const siteApi = implement(siteContract)
  .$context<SiteContext>()
  .use(async ({ context, procedure, path, next }) => {
    try {
      const refusal = refusalOf(procedure['~orpc'].meta.access, context);
      if (refusal) throw refusal;
      // Signing in is slowed instead, since a refusal would let one student lock out all behind the same address.
      if (path[0] !== 'signIn' && !(await context.site.throttle.allowsRequest(context.caller))) {
        throw tooMany(`The limit is ${siteLimits.requestsPerTenSeconds} requests in ten seconds. Wait a moment.`);
      }
      return await next();
    } catch (error) {
      throw toSiteError(error, context.site);
    }
  });

export function sessionOf({ caller }: SiteContext): NonNullable<Caller['session']> {
  if (caller.session) return caller.session;
  throw signInFirst();
}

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
