import { Redis } from 'ioredis';
import { messageOf } from '../../../src-shared/errors.ts';
import type { RedisAddress } from './address.ts';

/** A connection that keeps trying. Its commands wait while it is down. */
export function connect({ options }: RedisAddress): Redis {
  const client = new Redis({
    ...options,
    connectTimeout: 3000,
    disconnectTimeout: 100,
    keepAlive: 10_000,
    // A machine that vanishes closes nothing.
    socketTimeout: 60_000,
    retryStrategy: (attempt) => Math.min(attempt * 200, 2000),
    maxRetriesPerRequest: null,
  });
  return client.on('error', () => {});
}

const causes: [RegExp, string][] = [
  [/ECONNREFUSED/, 'nothing listens there. Start Redis, and check the port'],
  [/ENOTFOUND|EAI_AGAIN/, 'no machine has that name'],
  [
    /ETIMEDOUT|E(HOST|NET)UNREACH/,
    'it does not answer. Check the address, the firewall, and whether it wants TLS (rediss://)',
  ],
  [/NOAUTH/, 'it needs a password. Write redis://:PASSWORD@HOST'],
  [/WRONGPASS|invalid password/i, 'the password is wrong'],
  [/DENIED/, 'it is in protected mode. Give it a password with requirepass'],
  [/self.signed|unable to (verify|get)/i, 'its certificate is not trusted. Add ?ca=FILE to the URL'],
  [/ECONNRESET|EPIPE/, 'it closed the connection. If it wants TLS, write rediss://'],
];

export function unreachable({ label, options }: RedisAddress, error: unknown): string {
  const text = `${messageOf(error)} ${(error as NodeJS.ErrnoException).code ?? ''}`.trim();
  // A server may quote a command that it does not know, with its arguments.
  const said = options.password ? text.replaceAll(options.password, '…') : text;
  return `Cannot reach Redis at ${label}: ${causes.find(([pattern]) => pattern.test(text))?.[1] ?? said}.`;
}
