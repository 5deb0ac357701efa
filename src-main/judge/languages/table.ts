import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { UserError } from '../../../src-shared/errors.ts';
import {
  type Language,
  type LanguageChange,
  languageChangeSchema,
  languageSchema,
} from '../../../src-shared/language.ts';
import { defineSetting } from '../../platform/index.ts';
import { jvmLanguages } from './built-in/jvm.ts';
import { monoLanguages } from './built-in/mono.ts';
import { nativeLanguages } from './built-in/native.ts';
import { scriptingLanguages } from './built-in/scripting.ts';

export const builtInLanguages: readonly Language[] = [
  ...nativeLanguages,
  ...jvmLanguages,
  ...monoLanguages,
  ...scriptingLanguages,
];

/** What a program is called that needs no row of the table. */
export const directLanguages = { binary: 'Executable', script: 'Script' };

const applied = (change: LanguageChange): LanguageChange => ({
  ...builtInLanguages.find(({ id }) => id === change.id),
  ...change,
});

const languageChangesSchema = z
  .array(
    languageChangeSchema.superRefine((change, context) => {
      if (change.id in directLanguages)
        context.addIssue({ code: 'custom', path: ['id'], message: 'This id is taken.' });
      for (const { path } of languageSchema.safeParse(applied(change)).error?.issues ?? []) {
        const absent = path.length === 1 && !(path[0] in change);
        if (absent) context.addIssue({ code: 'custom', path, message: 'A new language needs this field.' });
      }
    }),
  )
  .default([]);

export const languageChanges = defineSetting('languages', languageChangesSchema);

/** The built-in languages as the settings change them, then the user's own. Of two with one extension, the later wins. */
export function languageTable(): Language[] {
  const table = new Map(builtInLanguages.map((language) => [language.id, language]));
  for (const change of languageChanges.read()) table.set(change.id, applied(change) as Language);
  return [...table.values()];
}

export function forgetLanguage(id: string): void {
  languageChanges.write(languageChanges.read().filter((change) => change.id !== id));
}

/** Adds a language, or changes some fields of one. Only what differs from a built-in language is kept, so the rest follows updates. */
export function changeLanguage(fields: { id: string }): void {
  const changes = languageChanges.read();
  const builtIn: Record<string, unknown> = applied({ id: fields.id });
  const wanted = Object.entries({ ...changes.find(({ id }) => id === fields.id), ...fields });
  const differing = wanted.filter(
    ([field, value]) => !isDeepStrictEqual(value, builtIn[field] ?? (Array.isArray(value) ? [] : '')),
  );
  const change = differing.length > 0 ? [{ id: fields.id, ...Object.fromEntries(differing) }] : [];
  const parsed = languageChangesSchema.safeParse([...changes.filter(({ id }) => id !== fields.id), ...change]);
  if (!parsed.success)
    throw new UserError(parsed.error.issues.map(({ path, message }) => `${String(path[1])}: ${message}`).join('\n'));
  languageChanges.write(parsed.data);
}
