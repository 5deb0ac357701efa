// npm run bench [-- SUITE... [--option VALUE]...]
import { join } from 'node:path';
import { build } from './build/index.js';
import { ensureElectron } from './setup/electron.js';
import { setUp } from './setup/index.js';
import { electronNode, hasDisplay } from './setup/runtime.js';
import { root, run, script } from './setup/shell.js';

await script(async () => {
  const args = process.argv.slice(2);
  setUp(['app', 'test']);
  if (!args.includes('--no-build')) await build();
  const [command, rest, options] = electronNode(['--expose-gc', join(root, 'bench', 'main.ts'), ...args], {
    TILTYARD_ELECTRON: ensureElectron(),
  });
  if (hasDisplay()) return run(command, rest, options);
  return run('xvfb-run', ['-a', '-s', '-screen 0 1920x1200x24', command, ...rest], options);
});
