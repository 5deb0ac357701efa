// npm run package: builds this system's packages into dist/.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from './build/index.js';
import { setUp } from './setup/index.js';
import { root, say, script } from './setup/shell.js';

await script(async () => {
  setUp(['app']);
  await build();
  const output = join(root, 'dist');
  rmSync(output, { recursive: true, force: true });
  await (await import('./package/builder.js')).runBuilder(output);
  if (process.platform === 'linux') (await import('./package/linux.js')).wrapForLinux(output);
  rmSync(join(output, 'app'), { recursive: true });
  say(`the packages are in ${output}`);
});
