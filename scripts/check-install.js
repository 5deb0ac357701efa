// npm run check-install [-- tarball git archive deb]
// Makes each package from a copy of this checkout, installs it, deletes the copy, and uses it as a user who is not root.
import assert from 'node:assert/strict';
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { desktopFiles } from './package/desktop-files.js';
import { newUser, tryInstalled } from './package/try-installed.js';
import { setUp } from './setup/index.js';
import { capture, isRoot, root, runOrFail, say, script, SetupError } from './setup/shell.js';

const scratch = mkdtempSync(join(tmpdir(), 'tiltyard-install-'));
const [checkout, packages] = [join(scratch, 'checkout'), join(scratch, 'packages')];
const made = (ending) =>
  join(
    packages,
    readdirSync(packages).find((name) => name.endsWith(ending)),
  );

function inCopyOfCheckout(work) {
  const files = capture('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: root });
  for (const file of files.split('\0').filter((path) => path && existsSync(join(root, path)))) {
    cpSync(join(root, file), join(checkout, file));
  }
  symlinkSync(join(root, 'node_modules'), join(checkout, 'node_modules'));
  work((command, ...args) => runOrFail(command, args, { cwd: checkout, stdio: ['ignore', 'ignore', 'inherit'] }));
  rmSync(checkout, { recursive: true });
}

function npmInstall(folder, what) {
  runOrFail('npm', ['install', '--global', '--prefix', folder, '--loglevel=error', what], { cwd: scratch });
}

function buildLinuxPackages() {
  if (readdirSync(packages).some((name) => name.endsWith('.tar.gz'))) return;
  inCopyOfCheckout((run) => {
    run('npm', 'run', 'package');
    cpSync(join(checkout, 'dist'), packages, { recursive: true });
  });
}

function expectDesktopFiles(share) {
  for (const path of Object.keys(desktopFiles())) assert.ok(existsSync(join(share, path)), `${path} is installed`);
}

const kinds = {
  async tarball(folder, user) {
    inCopyOfCheckout((run) => run('npm', 'pack', '--loglevel=error', '--pack-destination', packages));
    npmInstall(folder, made('.tgz'));
    await tryInstalled(user, join(folder, 'bin', 'tiltyard'), { selfContained: false });
  },
  async git(folder, user) {
    inCopyOfCheckout((run) => {
      run('git', 'init', '--quiet');
      run('git', 'add', '--all');
      run('git', '-c', 'user.name=check', '-c', 'user.email=', 'commit', '--quiet', '--message', 'A copy');
      runOrFail('npm', ['install', '--prefix', folder, '--loglevel=error', `git+${pathToFileURL(checkout)}`], {
        cwd: folder,
      });
    });
    await tryInstalled(user, join(folder, 'node_modules', '.bin', 'tiltyard'), { selfContained: false });
  },
  async archive(folder, user) {
    buildLinuxPackages();
    runOrFail('tar', ['-xzf', made('.tar.gz'), '--strip-components=1', '-C', folder]);
    user.run([join(folder, 'install.sh')]);
    expectDesktopFiles(join(user.home, '.local', 'share'));
    await tryInstalled(user, join(user.home, '.local', 'bin', 'tiltyard'), { selfContained: true });
  },
  async deb(folder, user) {
    buildLinuxPackages();
    if (!isRoot || existsSync('/opt/tiltyard')) {
      say('the .deb is only unpacked: installing it takes root, and must not replace a Tiltyard that is in use');
      runOrFail('dpkg-deb', ['--extract', made('.deb'), folder]);
      return tryInstalled(user, join(folder, 'opt', 'tiltyard', 'tiltyard'), { selfContained: true });
    }
    try {
      runOrFail('dpkg', ['--install', made('.deb')]);
      expectDesktopFiles('/usr/share');
      await tryInstalled(user, '/usr/bin/tiltyard', { selfContained: true });
    } finally {
      runOrFail('dpkg', ['--purge', 'tiltyard']);
    }
  },
};

await script(async () => {
  try {
    if (process.platform !== 'linux') return say('installations are checked on Linux only');
    const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(kinds);
    if (!chosen.every((kind) => kinds[kind])) throw new SetupError(`choose from ${Object.keys(kinds).join(', ')}`);
    setUp(['app', 'test']);
    chmodSync(scratch, 0o755);
    mkdirSync(packages);
    for (const kind of chosen) {
      say(`installing: ${kind}`);
      const folder = join(scratch, `${kind} in Zürich 学校`);
      mkdirSync(folder);
      await kinds[kind](folder, newUser(join(scratch, `${kind} home é`)));
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 10 });
  }
});
