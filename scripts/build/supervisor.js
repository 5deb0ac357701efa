import { mkdirSync, readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { capture, onPath, root, run, say } from '../setup/shell.js';

/** Compiles the C files of one folder of the Linux back end. Returns whether it could. */
function compile(compiler, part, name, flags) {
  const folder = join(root, 'src-main', 'judge', 'backends', 'linux', part);
  const sources = readdirSync(folder)
    .filter((file) => file.endsWith('.c'))
    .map((file) => join(folder, file));
  const target = join(root, 'out', 'native', name);
  mkdirSync(join(target, '..'), { recursive: true });
  if (run(compiler, [...flags, '-O2', '-std=gnu11', '-Wall', '-Wextra', '-o', `${target}.new`, ...sources]) !== 0)
    return false;
  // One that is in use cannot be overwritten, but it can be replaced.
  renameSync(`${target}.new`, target);
  return true;
}

/** The supervisor, and the addon through which a worker talks to its programs. */
export function buildSupervisor() {
  if (process.platform !== 'linux') return;
  const compiler = ['cc', 'gcc', 'clang'].find(onPath);
  if (!compiler) {
    say('no C compiler was found, so the supervisor is not built and programs will not be isolated');
    return;
  }
  // Linked statically, a packaged supervisor also runs on systems with an older C library. Not all can link so.
  const canLinkStatically = capture(compiler, ['-print-file-name=libc.a'])?.startsWith('/');
  const built =
    compile(compiler, 'addon', 'pipes.node', ['-shared', '-fPIC']) &&
    compile(compiler, 'supervisor', 'supervisor', canLinkStatically ? ['-static'] : []);
  if (!built)
    say('the supervisor did not build (it needs the headers of Linux 5.0 or later), so programs will not be isolated');
}
