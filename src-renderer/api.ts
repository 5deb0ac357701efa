import { createORPCClient, DynamicLink } from '@orpc/client';
import { RPCLink } from '@orpc/client/message-port';
import type { ContractRouterClient } from '@orpc/contract';
import type { Bridge, desktopContract, PortName } from '../src-shared/contract/desktop.ts';
import type { Contract } from '../src-shared/contract/index.ts';

declare global {
  interface Window {
    tiltyard: Bridge;
  }
}

type Link = RPCLink<Record<never, never>>;

/** A link that connects on first use, and again after the other end has gone. */
function linkTo(name: PortName): DynamicLink<Record<never, never>> {
  let link: Link | null = null;
  function connect(): Link {
    const { port1: port, port2: theirs } = new MessageChannel();
    window.postMessage(name, '/', [theirs]);
    port.addEventListener('close', () => (link = null));
    port.start();
    return new RPCLink({ port });
  }
  return new DynamicLink(() => (link ??= connect()));
}

export const api: ContractRouterClient<Contract> = createORPCClient(linkTo('api'));
export const desktop: ContractRouterClient<typeof desktopContract> = createORPCClient(linkTo('desktop'));

/** Where dropped files are on the disk. What was dragged out of a browser or an archive has no path, and is left out. */
export function pathsOf(files: readonly File[]): string[] {
  return files.map((file) => window.tiltyard.pathOf(file)).filter(Boolean);
}
