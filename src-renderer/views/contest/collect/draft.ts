import { StorageSerializers, useLocalStorage } from '@vueuse/core';
import type { Ref } from 'vue';
import type { Collection } from '../../../../src-shared/contract/contest-teams.ts';

type FileChoice = NonNullable<Collection['files']>[number];

/** A preview with the choices made in it so far. The contest keeps them once the host collects. */
export interface Draft extends Required<Pick<Collection, 'path' | 'folders' | 'files' | 'forget'>> {
  at?: number;
  encoding: string;
  watch: boolean;
}

export const noChoices = (): Pick<Draft, 'folders' | 'files' | 'forget'> => ({ folders: [], files: [], forget: [] });

/** It outlasts a change of tab, and a restart. */
export const useDraft = (file: string): Ref<Draft | null> =>
  useLocalStorage<Draft | null>(`tiltyard-collect ${file}`, null, {
    serializer: StorageSerializers.object,
    flush: 'sync',
  });

/** `name` is a folder's, or a path. */
export function forgetting(draft: Draft, name: string): Draft {
  return {
    ...draft,
    folders: draft.folders.filter(({ folder }) => folder !== name),
    files: draft.files.filter(({ path }) => path !== name),
    forget: [...new Set([...draft.forget, name])],
  };
}

export function withFolders(draft: Draft, choices: Draft['folders']): Draft {
  const names = new Set(choices.map(({ folder }) => folder));
  return { ...draft, folders: [...draft.folders.filter(({ folder }) => !names.has(folder)), ...choices] };
}

export function withFile(draft: Draft, choice: FileChoice): Draft {
  return { ...draft, files: [...draft.files.filter(({ path }) => path !== choice.path), choice] };
}
