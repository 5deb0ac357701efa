import { strToU8, zipSync } from 'fflate';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { ProblemSheet } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { decodeText } from '../../src-shared/text.ts';
import { findProblem, languageRefusal, reopenProblem } from '../contest/index.ts';
import { languageTable } from '../judge/index.ts';
import { builtPath, type BundleFile, safeFileName, withUserPath, writeBundle } from '../platform/index.ts';
import { type Database, readProblems, StagedBlobs, StoredBlobs } from '../store/index.ts';

const maxShownBytes = 64 * 1024;

type Kit = ProblemSheet['kits'][number];

/** A game's starter programs are the files of solvers/<game>/kit. */
export function kitsOf(game: string): Kit[] {
  const folder = builtPath('solvers', game, 'kit');
  const files = existsSync(folder) ? readdirSync(folder) : [];
  return languageTable().flatMap(({ id, name, extensions }) => {
    const file = files.find((other) => extname(other) === extensions[0]);
    return file ? [{ language: id, name, file, source: readFileSync(join(folder, file), 'utf8') }] : [];
  });
}

export function problemSheet(database: Database, id: string): ProblemSheet {
  const blobs = new StagedBlobs(new StoredBlobs(database));
  const { problem } = reopenProblem(database, findProblem(database, id), blobs);
  const { game } = problem;
  const allowed = game ? kitsOf(game.id).filter(({ language }) => !languageRefusal(database, language)) : [];
  return {
    statement: problem.statement(),
    samples: problem.samples().map((test) => {
      const input = problem.inputOf(test);
      return { name: test.name, text: input.length <= maxShownBytes ? decodeText(input) : null };
    }),
    // Two ways to run one language share a file.
    kits: allowed.filter(({ file }, index) => allowed.findIndex((other) => other.file === file) === index),
  };
}

function readMe({ file, name }: Kit): string {
  return `${file} is a small program in ${name} that wins the game, though not cheaply. Improve it, and hand in that file.
statement.md has the rules.
samples/ has tests as the judge reads them. Your program never sees such a file: it has to find out by asking.
To try a program on one, make a trial run on the contest's site, or with Tiltyard on your own computer run

    tiltyard judge GAME ${file} --test samples
`;
}

function kitFiles(database: Database, problem: string, { statement, samples }: ProblemSheet, kit: Kit): BundleFile[] {
  const texts = {
    [kit.file]: kit.source,
    'README.txt': readMe(kit).replace('GAME', findProblem(database, problem).game ?? ''),
    'statement.md': statement.text.trimStart(),
    ...Object.fromEntries(samples.map(({ name, text }) => [`samples/${name}.txt`, text ?? ''])),
  };
  const folder = safeFileName(`${problem}-${kit.language}`);
  return Object.entries(texts).map(([path, text]) => ({ path: `${folder}/${path}`, data: strToU8(text) }));
}

export function kitZip(database: Database, problem: string, language: string): Uint8Array {
  const sheet = problemSheet(database, problem);
  const kit = sheet.kits.find((other) => other.language === language);
  if (!kit) throw new UserError('This problem has no starter kit in that language.');
  const files = kitFiles(database, problem, sheet, kit).map(({ path, data }) => [path, data] as const);
  // A fixed date makes every download the same.
  return zipSync(Object.fromEntries(files), { mtime: new Date(2024, 0, 1) });
}

/** Writes a folder for each game and allowed language. It replaces none, since someone may have begun work there. */
export function saveKits(database: Database, folder: string): void {
  const games = readProblems(database).filter(({ game }) => game !== null);
  const files = games.flatMap(({ id }) => {
    const sheet = problemSheet(database, id);
    return sheet.kits.flatMap((kit) => kitFiles(database, id, sheet, kit));
  });
  if (files.length === 0) throw new UserError('There is no starter kit for these problems in the allowed languages.');
  const missing = files.filter(({ path }) => !existsSync(join(folder, path)));
  withUserPath(folder, 'write', () => writeBundle(missing, folder));
}
