import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, resolve } from 'node:path';
import { join, split } from 'shlex';
import type { Entrant } from '../../src-shared/compare/types.ts';
import { type Build, type CompareRequest, maxNoteLength } from '../../src-shared/contract/compare.ts';
import { UserError } from '../../src-shared/errors.ts';
import { describeProgram, loadProgram, type ProgramRef, takesFlags } from '../judge/index.ts';
import { type BlobStore, contentHash, unpackBundle } from '../platform/index.ts';
import type { Problem } from '../problems/index.ts';
import { BuildHistory, RunHistory } from '../store/index.ts';

export type ProgramChoice = CompareRequest['programs'][number];

export interface Player extends Entrant {
  ref: ProgramRef;
  /** Equal for programs that play alike, whatever their files are called. */
  identity: string;
  language: string | null;
  warnings: string[];
  /** For the history. `source` is what a binary was built from. */
  note: string;
  source?: ProgramRef;
}

interface Found extends Pick<Player, 'ref' | 'source'> {
  settings: Pick<ProgramChoice, 'args' | 'flags' | 'env'>;
}

export const isOnDisk = (program: string): boolean => !/^(ref|build|version):/i.test(program);

export const withFullPath = (choice: ProgramChoice): ProgramChoice =>
  isOnDisk(choice.program) && existsSync(choice.program) ? { ...choice, program: resolve(choice.program) } : choice;

export const buildLabel = ({ id, name, path }: Build): string => name ?? `${basename(path)} #${id}`;

function words(text = ''): string[] {
  try {
    return split(text);
  } catch {
    throw new UserError(`Cannot split ${text} into words. Close each quote, and double each backslash.`);
  }
}

function variables(text?: string): Record<string, string> | undefined {
  const pairs = words(text).map((word) => {
    const [, name, value] = /^([a-z_]\w*)=([^]*)$/i.exec(word) ?? [];
    if (!name) throw new UserError(`Cannot read the variable ${word}. Write it as NAME=VALUE.`);
    return [name, value];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

function load(program: string, problem: Problem, blobs: BlobStore): ProgramRef {
  if (!program.startsWith('build:')) return loadProgram(program, problem, blobs);
  const problemId = problem.id;
  using history = new BuildHistory();
  const build = history.find(program);
  if (build.problem !== problemId)
    throw new UserError(
      `${buildLabel(build)} was kept for ${build.problem}, and this is ${problemId}. Choose a build for this problem.`,
    );
  return { name: buildLabel(build), hash: blobs.put(history.bundle(build)) };
}

/** A version plays with the settings that it had, but for those that are given anew. */
function recall(choice: ProgramChoice, problemId: string, blobs: BlobStore): Found {
  using history = new RunHistory();
  const { id, problem, label, args, flags, env = {}, programHash, sourceHash } = history.find(choice.program);
  if (problem !== problemId)
    throw new UserError(`Version ${id} played ${problem}, and this is ${problemId}. Choose a version of this problem.`);
  const name = `${label} (version ${id})`;
  const kept = (hash: string): ProgramRef => ({ name, hash: blobs.put(history.bundle(hash)) });
  return {
    ref: kept(programHash),
    source: sourceHash === programHash ? undefined : kept(sourceHash),
    settings: {
      args: choice.args || join(args),
      flags: choice.flags || join(flags),
      env: `${join(Object.entries(env).map((pair) => pair.join('=')))} ${choice.env ?? ''}`,
    },
  };
}

export function checkedNote(note = ''): string {
  if (note.length > maxNoteLength) throw new UserError(`A note has ${maxNoteLength} characters at most. Shorten it.`);
  return note.trim();
}

export function loadPlayer(choice: ProgramChoice, problem: Problem, blobs: BlobStore): Player {
  const { ref, source, settings }: Found = /^version:/i.test(choice.program)
    ? recall(choice, problem.id, blobs)
    : { ref: load(choice.program, problem, blobs), settings: choice };
  const [args, flags, env] = [words(settings.args), words(settings.flags), variables(settings.env)];
  const files = unpackBundle(blobs.get(ref.hash));
  const { language, languageName } = describeProgram(files);
  const content = files.length === 1 ? [contentHash(files), language] : ref.hash;
  const label =
    choice.name ||
    [
      isAbsolute(ref.name) ? basename(ref.name) : ref.name,
      ...[choice.env, choice.flags, choice.args].flatMap((text) => words(text)),
    ].join(' ');
  const identity = JSON.stringify([content, args, flags, env]);
  const idle = `${ref.name} is not compiled here (${languageName}), so the flags ${flags.join(' ')} do nothing. Give its source, or use arguments or environment variables.`;
  const warnings = flags.length > 0 && !takesFlags(language) ? [idle] : [];
  return {
    program: choice.program,
    label,
    args,
    flags,
    env,
    ref: { ...ref, args, flags, env },
    identity,
    language,
    warnings,
    note: checkedNote(choice.note),
    source: choice.source ? loadProgram(choice.source, problem, blobs) : source,
  };
}

/** A full path is labelled by its last part alone, which everyone's bot.cpp shares. */
function withFolder<Each extends Player>(player: Each, all: readonly Each[]): Each {
  const { program, label } = player;
  if (!isAbsolute(program) || !label.startsWith(basename(program))) return player;
  const folderOf = (each: Each): string => basename(dirname(resolve(each.program)));
  const helps = all.some((other) => other.label === label && folderOf(other) !== folderOf(player));
  return helps ? { ...player, label: `${folderOf(player)}/${label}` } : player;
}

/** Players whose labels are the same get their folders, and where that does not help, numbers. */
export function toldApart<Each extends Player>(given: readonly Each[]): Each[] {
  const players = given.map((player) => withFolder(player, given));
  return players.map((player, index) => {
    const shared = players.some((other, at) => at !== index && other.label === player.label);
    return shared ? { ...player, label: `${player.label} (${index + 1})` } : player;
  });
}
