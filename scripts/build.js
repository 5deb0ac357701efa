// npm run build [-- PART...]
import { build } from './build/index.js';
import { ensureModules } from './setup/modules.js';
import { isNpxInBuiltCheckout } from './setup/npx.js';
import { script } from './setup/shell.js';

await script(async () => {
  if (isNpxInBuiltCheckout && process.env.npm_lifecycle_event === 'prepare') return;
  ensureModules();
  await build(process.argv.slice(2));
});
