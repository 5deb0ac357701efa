import { chmodSync, cpSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { capture, onPath, root, runOrFail, say } from '../setup/shell.js';
import { appLibraries } from '../setup/system.js';
import { desktopFiles } from './desktop-files.js';
import { manifest } from './identity.js';

function writeFiles(folder, files) {
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
}

function makeArchive(app, output) {
  const name = `tiltyard-${manifest.version}-linux-${process.arch}`;
  const folder = join(output, name);
  cpSync(app, folder, { recursive: true });
  writeFiles(join(folder, 'share'), desktopFiles());
  cpSync(join(root, 'scripts', 'package', 'launchers', 'install.sh'), join(folder, 'install.sh'));
  runOrFail('tar', ['-czf', `${folder}.tar.gz`, '--owner=0', '--group=0', '--mode=go-w,a+rX', '-C', output, name]);
  rmSync(folder, { recursive: true });
}

function makeDeb(app, output) {
  const architecture = capture('dpkg', ['--print-architecture']).trim();
  const tree = join(output, 'deb');
  const control = {
    Package: 'tiltyard',
    Version: manifest.version,
    Architecture: architecture,
    Maintainer: manifest.productName,
    'Installed-Size': parseInt(capture('du', ['-sk', app])),
    Depends: appLibraries.map((name) => `${name}t64 | ${name}`).join(', '),
    Suggests: 'g++, python3, default-jdk-headless',
    Section: 'education',
    Priority: 'optional',
    Description: manifest.description,
  };
  const fields = Object.entries(control).map(([name, value]) => `${name}: ${value}\n`);
  writeFiles(tree, { 'DEBIAN/control': fields.join('') });
  writeFiles(join(tree, 'usr', 'share'), desktopFiles());
  for (const folder of ['opt', 'usr/bin']) mkdirSync(join(tree, folder));
  renameSync(app, join(tree, 'opt', 'tiltyard'));
  symlinkSync('/opt/tiltyard/tiltyard', join(tree, 'usr', 'bin', 'tiltyard'));
  runOrFail('chmod', ['-R', 'go-w,a+rX', tree]);
  // Chromium sandboxes the window through this helper where user namespaces are closed, as on Ubuntu 24.04.
  chmodSync(join(tree, 'opt', 'tiltyard', 'chrome-sandbox'), 0o4755);
  const deb = join(output, `tiltyard_${manifest.version}_${architecture}.deb`);
  runOrFail('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z6', '--build', tree, deb]);
  rmSync(tree, { recursive: true });
}

/** Wraps the folder that electron-builder made as a portable archive and a .deb. */
export function wrapForLinux(output) {
  const app = join(
    output,
    readdirSync(output).find((name) => name.endsWith('-unpacked')),
  );
  makeArchive(app, output);
  if (onPath('dpkg-deb')) makeDeb(app, output);
  else say('dpkg-deb is not installed, so no .deb was made');
}
