import { getRequestListener } from '@hono/node-server';
import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, isIPv6, type Socket } from 'node:net';
import { type Door, everyNetwork, loopback, usualPort } from '../../../src-shared/contract/site-host.ts';
import { messageOf, UserError } from '../../../src-shared/errors.ts';
import { readUserFile } from '../../platform/index.ts';
import { networks } from '../settings.ts';
import type { Site } from '../site.ts';
import { knownNames } from './access.ts';
import { createApp, plainAddress } from './app.ts';

/** A site that is listening. */
export interface SiteServer {
  port: number;
  /** What to type into a browser, the likeliest first. */
  addresses(): string[];
  /** Whether another machine has got through. */
  reached(): boolean;
  close(): Promise<void>;
}

const portsTried = 20;
const maxPemBytes = 1024 * 1024;
/** A page uses up to six, and a whole school may be behind one address. */
const connectionsPerAddress = 4000;
const serverOptions = { keepAliveTimeout: 60_000, headersTimeout: 20_000, requestTimeout: 180_000 };

function secureServer(tls: NonNullable<Door['tls']>): { server: Server; certificate: X509Certificate } {
  const [cert, key] = [readUserFile(tls.cert, maxPemBytes), readUserFile(tls.key, maxPemBytes)];
  try {
    return { certificate: new X509Certificate(cert), server: createSecureServer({ ...serverOptions, cert, key }) };
  } catch (error) {
    const advice = 'Give a certificate and its own key, both in PEM, the key without a password.';
    throw new UserError(`${tls.cert} and ${tls.key} cannot be used (${messageOf(error)}). ${advice}`);
  }
}

/** With no port yet it takes the first free one. Later it keeps to that, since the address is on the slips. */
async function listen(server: Server, { host, port: wanted }: Door): Promise<number> {
  for (let port = wanted ?? usualPort; ; port++) {
    try {
      await once(server.listen({ host, port, backlog: 2048 }), 'listening');
      return (server.address() as AddressInfo).port;
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (code === 'EADDRINUSE' && wanted === null && port < usualPort + portsTried) continue;
      const causes: Record<string, string> = {
        EADDRINUSE: 'another program has that port. Close it, or choose another port.',
        EACCES: 'only an administrator may use that port. Choose one above 1023.',
        EADDRNOTAVAIL: 'this machine does not have that address now. Join the network, or choose another.',
      };
      throw new UserError(`The site cannot listen on ${host}, port ${port}: ${causes[code] ?? messageOf(error)}`);
    }
  }
}

/** Puts a site on the network. */
export async function startServer(site: Site, door: Door): Promise<SiteServer> {
  const { server, certificate } = door.tls
    ? secureServer(door.tls)
    : { server: createServer(serverOptions), certificate: null };
  const isGiven = knownNames([door.host, ...door.names]);
  const app = createApp(site, (name) => isGiven(name) || !!certificate?.checkHost(name), certificate !== null);
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: false }) as RequestListener);

  const sockets = new Map<string, Set<Socket>>();
  let reached = false;
  server.on('connection', (socket: Socket) => {
    const address = plainAddress(socket.remoteAddress);
    const open = sockets.get(address) ?? new Set();
    if (open.size >= connectionsPerAddress) return void socket.destroy();
    sockets.set(address, open.add(socket));
    socket.once('close', () => open.delete(socket) && open.size === 0 && sockets.delete(address));
    // So that a phone that has left the room does not stay on the host's list.
    socket.setKeepAlive(true, 15_000);
    if (reached || address === plainAddress(socket.localAddress) || address.startsWith('127.')) return;
    reached = true;
    site.contest.announce(['visitors']);
  });

  const port = await listen(server, door);
  server.on('error', console.error);
  const certified = [...(certificate?.subjectAltName?.matchAll(/DNS:([\w.-]+)/g) ?? [])].map(([, name]) => name);
  return {
    port,
    addresses() {
      const bound = [everyNetwork, '::'].includes(door.host)
        ? [...networks().map(({ address }) => address), loopback]
        : [isIPv6(door.host) ? `[${door.host}]` : door.host];
      const names = new Set([...door.names, ...certified.slice(0, 1), ...bound]);
      return [...names].map((name) => `${certificate ? 'https' : 'http'}://${name}:${port}`);
    },
    reached: () => reached,
    async close() {
      const closed = once(server.close(), 'close');
      for (const open of sockets.values()) for (const socket of open) socket.destroy();
      await closed;
    },
  };
}
