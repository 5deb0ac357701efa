import { mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { capture, onPath, root, run, say } from '../setup/shell.js';

export function buildSupervisor() {
  const folder = join(root, 'src-main', 'judge', 'backends', 'linux', 'supervisor');
  if (process.platform !== 'linux') return;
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
  const args = ['-O2', '-std=gnu11', '-Wall', '-Wextra', '-o', `${target}.new`, ...sources];
  // Linked statically, a packaged supervisor also runs on systems with an older C library. Not all can link so.
  const canLinkStatically = capture(compiler, ['-print-file-name=libc.a'])?.startsWith('/');
  if (run(compiler, canLinkStatically ? ['-static', ...args] : args) !== 0) {
    say('the supervisor did not build (it needs the headers of Linux 5.0 or later), so programs will not be isolated');
    return;
  }
  // A running supervisor cannot be overwritten, but it can be replaced.
  renameSync(`${target}.new`, target);
}
