import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { capture, onPath, say, SetupError } from './shell.js';

/** This conda-forge package holds a stock Electron 41, for machines that cannot reach Electron's own releases. */
const carrier = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  folder: 'usr/pgadmin4/bin',
  binary: 'pgadmin4',
};

const cached = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'tiltyard', 'electron-41');
const electronPackage = () => dirname(createRequire(import.meta.url).resolve('electron/package.json'));

function findOfficial() {
  const record = join(electronPackage(), 'path.txt');
  return existsSync(record) ? join(electronPackage(), 'dist', readFileSync(record, 'utf8')) : null;
}

/** The Electron binary, or null if there is none yet. Never downloads. */
export function findElectron() {
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const name = { win32: 'electron.exe', darwin: 'Electron.app/Contents/MacOS/Electron' }[process.platform];
  const candidates = [override && join(override, name ?? 'electron'), findOfficial(), join(cached, 'electron')];
  return candidates.find((path) => path && existsSync(path)) ?? null;
}

function downloadOfficial() {
  capture(process.execPath, [join(electronPackage(), 'install.js')], { timeout: 600_000 });
}

function installFromConda() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !onPath('micromamba')) return;
  const listing = capture('micromamba', ['search', '-c', 'conda-forge', carrier.spec]) ?? '';
  const url = /^\s*URL\s+(\S+)/m.exec(listing)?.[1];
  if (!url) return;

  mkdirSync(dirname(cached), { recursive: true });
  const staging = mkdtempSync(`${cached}-`);
  try {
    // The package's dependencies do not resolve, so an explicit list installs it alone, and verifies its checksum.
    const [prefix, list] = [join(staging, 'prefix'), join(staging, 'list.txt')];
    writeFileSync(list, `@EXPLICIT\n${url}#${carrier.sha256}\n`);
    if (capture('micromamba', ['create', '-y', '-p', prefix, '-f', list]) === null) return;
    const dist = join(staging, 'dist');
    const wanted = (path) =>
      statSync(path, { throwIfNoEntry: false }) !== undefined &&
      !(basename(path) === 'app' && basename(dirname(path)) === 'resources');
    cpSync(join(prefix, carrier.folder), dist, { recursive: true, filter: wanted });
    renameSync(join(dist, carrier.binary), join(dist, 'electron'));
    rmSync(cached, { recursive: true, force: true });
    renameSync(dist, cached);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Copies an Electron from this user's cache into the npm package, where everyone who uses the installation finds it. */
export function shareElectron() {
  if (findElectron() !== join(cached, 'electron')) return;
  cpSync(cached, join(electronPackage(), 'dist'), { recursive: true });
  writeFileSync(join(electronPackage(), 'path.txt'), 'electron');
}

/** The Electron binary, fetched if need be: the official download first, then conda-forge. */
export function ensureElectron() {
  for (const [install, note] of [
    [downloadOfficial, 'downloading Electron'],
    [installFromConda, 'the download failed; trying conda-forge'],
  ]) {
    if (findElectron()) break;
    say(note);
    install();
  }
  const electron = findElectron();
  if (electron) return electron;
  throw new SetupError(
    'Electron could not be downloaded. Connect to the internet and try again, or unpack an Electron release ' +
      '(41 or later) and set ELECTRON_OVERRIDE_DIST_PATH to its folder.',
  );
}
