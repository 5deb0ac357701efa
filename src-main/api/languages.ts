import {
  builtInLanguages,
  changeLanguage,
  describeLanguage,
  forgetLanguage,
  languageChanges,
  languageTable,
} from '../judge/index.ts';
import { api } from './base.ts';

function sourceOf(id: string): 'built-in' | 'changed' | 'added' {
  if (!builtInLanguages.some((language) => language.id === id)) return 'added';
  return languageChanges.read().some((change) => change.id === id) ? 'changed' : 'built-in';
}

export const languagesRouter = {
  list: api.languages.list.handler(() =>
    Promise.all(
      languageTable().map(async (definition) => ({
        ...(await describeLanguage(definition)),
        definition,
        source: sourceOf(definition.id),
      })),
    ),
  ),
  save: api.languages.save.handler(({ input }) => changeLanguage(input)),
  forget: api.languages.forget.handler(({ input }) => forgetLanguage(input.id)),
};
