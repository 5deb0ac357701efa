// npm run build [-- PART...]
import { build } from './build/index.js';
import { ensureModules } from './setup/modules.js';
import { script } from './setup/shell.js';

await script(async () => {
  ensureModules();
  await build(process.argv.slice(2));
});
