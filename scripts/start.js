// npm start [-- FILE]
import { join, resolve } from 'node:path';
import { build } from './build/index.js';
import { setUp } from './setup/index.js';
import { electronApp, electronNode, hasDisplay } from './setup/runtime.js';
import { root, run, say, script } from './setup/shell.js';

await script(async () => {
  setUp(['app']);
  say('building');
  await build();
  const files = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? '.', file));
  if (hasDisplay()) return run(...electronApp(root, files));
  say('there is no display, so the demo plays in the terminal');
  return run(...electronNode([join(root, 'out', 'main', 'cli.js'), 'demo']));
});
