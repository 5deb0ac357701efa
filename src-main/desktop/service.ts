// The utility process behind the window. It serves the API, so that neither the page nor the main process waits on it.
import { RPCHandler } from '@orpc/server/message-port';
import { type ApiContext, closeContests, router } from '../api/index.ts';
import { createWindowExecutor } from '../executor/index.ts';

const handler = new RPCHandler(router);
const context: ApiContext = { executor: createWindowExecutor() };

async function stop(): Promise<void> {
  await closeContests();
  await context.executor.close();
}

// A terminal's Ctrl-C reaches the main process too, which then stops this one in good order.
process.on('SIGINT', () => {});

process.parentPort.on('message', ({ data, ports: [port] }) => {
  if (data === 'stop')
    return void stop()
      .catch(console.error)
      .then(() => process.exit(0));
  handler.upgrade(port, { context });
  port.start();
});
