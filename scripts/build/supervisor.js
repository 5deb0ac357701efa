import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { onPath, root, runOrFail, say } from '../setup/shell.js';

export function buildSupervisor() {
  const folder = join(root, 'src-main', 'judge', 'supervisor');
  if (process.platform !== 'linux' || !existsSync(folder)) return;
  const compiler = ['cc', 'gcc', 'clang'].find(onPath);
  if (!compiler) {
    say('no C compiler was found, so the supervisor is not built and programs will not be isolated');
    return;
  }
  const sources = readdirSync(folder)
    .filter((name) => name.endsWith('.c'))
    .map((name) => join(folder, name));
  const target = join(root, 'out', 'native', 'supervisor');
  mkdirSync(join(target, '..'), { recursive: true });
  runOrFail(compiler, ['-O2', '-std=gnu11', '-Wall', '-Wextra', '-o', `${target}.new`, ...sources]);
  // A running supervisor cannot be overwritten, but it can be replaced.
  renameSync(`${target}.new`, target);
}
