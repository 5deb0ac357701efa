// The process that precompiles in the background. It may outlive the command that started it, but not its folder.
import { existsSync } from 'node:fs';
import { make } from './make.ts';
import type { Order } from './store.ts';

const order = JSON.parse(process.argv[2]) as Order;
setInterval(() => existsSync(order.folder) || process.exit(), 100).unref();
await make(order);
