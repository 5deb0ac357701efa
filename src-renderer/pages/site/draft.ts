import { useSessionStorage } from '@vueuse/core';
import { shallowReactive } from 'vue';
import {
  type Lobby,
  type ProblemSheet,
  type PublicProblem,
  siteLimits,
} from '../../../src-shared/contract/site-types.ts';
import type { Upload } from '../../../src-shared/contract/site.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import type { AsyncState } from '../../composables/async.ts';
import { client } from './client.ts';
import { live, useCued } from './live.ts';

export interface Draft {
  way: 'upload' | 'paste';
  source: string;
  /** A pasted source's, and the ending of its name. */
  language: string;
  extension: string;
  /** A sample's name, or none for `ownTest`. Null until one is chosen. */
  sample: string | null;
  ownTest: string;
}

// For this tab only: the next person at a school's computer must not find them.
const drafts = useSessionStorage<Record<string, Draft>>('tiltyard-drafts', {});
const keyOf = (problem: string): string => JSON.stringify([live.team?.id, problem]);
let lastProblem: string | undefined;

/** By problem. */
export const pickedFiles = shallowReactive(new Map<string, File[]>());

export function draftOf(problem: string): Draft {
  drafts.value[keyOf(problem)] ??= {
    way: 'upload',
    source: '',
    language: '',
    extension: '',
    sample: null,
    ownTest: '',
  };
  return drafts.value[keyOf(problem)];
}

export function forgetDrafts(): void {
  drafts.value = {};
  pickedFiles.clear();
}

/** The one named, or else the one that the reader looked at last. */
export function chosenProblem({ problems }: Lobby, id: string | undefined): PublicProblem {
  const problem = problems.find((other) => other.id === (id || lastProblem)) ?? problems[0];
  lastProblem = problem.id;
  return problem;
}

export function useSheet(problem: () => string): AsyncState<ProblemSheet> {
  return useCued(
    () => null,
    (signal) => client.problem({ problem: problem() }, { signal }),
  );
}

/** Reads the files now, so that a repeated upload sends the same bytes. */
export async function programOf(problem: string): Promise<Omit<Upload, 'token'>> {
  const { way, source, language, extension } = draftOf(problem);
  if (way === 'paste') {
    if (source.trim() === '') throw new Error('Paste your program first.');
    return { problem, language, files: [{ name: `main${extension}`, data: new Blob([source]) }] };
  }
  const picked = pickedFiles.get(problem) ?? [];
  if (picked.length === 0) throw new Error('Choose your program’s file first.');
  const bytes = picked.reduce((sum, { size }) => sum + size, 0);
  if (bytes > siteLimits.programBytes) {
    const limit = formatBytes(siteLimits.programBytes);
    throw new Error(`This is ${formatBytes(bytes)}, and the limit is ${limit}. Send only the program’s sources.`);
  }
  try {
    const read = picked.map(async (file) => ({ name: file.name, data: new Blob([await file.arrayBuffer()]) }));
    return { problem, files: await Promise.all(read) };
  } catch {
    pickedFiles.delete(problem);
    throw new Error('The file has changed since you chose it, or is a folder. Choose it again, or choose a zip.');
  }
}
