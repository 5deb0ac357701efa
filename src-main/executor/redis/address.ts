import type { RedisOptions } from 'ioredis';
import { isIP } from 'node:net';
import { UserError } from '../../../src-shared/errors.ts';
import { readUserFile } from '../../platform/index.ts';

export interface RedisAddress {
  options: Pick<RedisOptions, 'host' | 'port' | 'db' | 'username' | 'password' | 'tls'>;
  /** The URL without its password: the only form that is ever shown. */
  label: string;
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Reads `redis[s]://[[user]:password@]host[:port][/db][?ca=file]`. No message quotes the text, since it may hold a password. */
export function parseAddress(text: string): RedisAddress {
  // Taken apart by hand: people paste passwords with # / ? or @ in them, which a URL parser would read as the host.
  const [, scheme = 'redis', credentials = '', place] = /^(?:(\w+):\/\/)?(?:(.*)@)?(.*)$/s.exec(text.trim()) ?? [];
  const url = URL.parse(`redis://${place}`);
  if (!url?.hostname || !/^(redis|valkey)s?$/i.test(scheme) || !/^(\/\d*)?$/.test(url.pathname) || url.hash) {
    throw new UserError('That is not a Redis URL. Write redis://:PASSWORD@HOST:6379, or rediss://… for TLS.');
  }
  const [, username = '', password] = /^(?:([^:]*):)?(.*)$/s.exec(credentials) ?? [];
  const secure = /^(rediss|valkeys)$/i.test(scheme);
  const ca = url.searchParams.get('ca');
  if (ca && !secure) throw new UserError('A certificate needs TLS: start the Redis URL with rediss://.');
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const port = Number(url.port || 6379);
  const db = Number(url.pathname.slice(1));
  return {
    options: {
      host,
      port,
      db,
      username: decoded(username) || undefined,
      password:
        decoded(password) || url.searchParams.get('password') || process.env.TILTYARD_REDIS_PASSWORD || undefined,
      tls: secure
        ? { ca: ca ? readUserFile(ca, 1 << 20) : undefined, servername: isIP(host) ? undefined : host }
        : undefined,
    },
    label: `${secure ? 'rediss' : 'redis'}://${url.hostname}:${port}${db ? `/${db}` : ''}`,
  };
}

export function passwordWarning({ options, label }: RedisAddress): string | null {
  if (options.password) return null;
  return `${label} has no password, so anyone who reaches it can read the secret tests and forge results. Set requirepass in Redis.`;
}
