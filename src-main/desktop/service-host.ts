import { type MessagePortMain, type UtilityProcess, utilityProcess } from 'electron';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { builtPath } from '../platform/index.ts';
import { tellWindow } from './events.ts';
import { log } from './log.ts';

const stopPatienceMs = 15_000;
let service: UtilityProcess | null = null;

function launch(): UtilityProcess {
  const child = utilityProcess.fork(builtPath('main', 'service.js'), [], {
    serviceName: 'Tiltyard service',
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => log(`service: ${text}`));
  child.once('exit', (status) => {
    if (service !== child) return;
    service = null;
    log(`the service stopped unexpectedly, with status ${status}`);
    tellWindow({ type: 'service-crashed' });
  });
  return child;
}

/** The service, started if it is not running. So after a crash, the window's next call brings it back. */
export function startService(): UtilityProcess {
  return (service ??= launch());
}

export function connectToService(port: MessagePortMain): void {
  startService().postMessage('connect', [port]);
}

export async function stopService(): Promise<void> {
  const child = service;
  if (!child) return;
  service = null;
  child.postMessage('stop');
  await Promise.race([once(child, 'exit'), delay(stopPatienceMs)]);
  child.kill();
}
