import type { OfferedLanguage } from '../../src-shared/contract/site-types.ts';
import { languageRefusal } from '../contest/index.ts';
import { describeLanguage, describeMachine, languageTable } from '../judge/index.ts';
import type { Database } from '../store/index.ts';

type Offer = { languages: OfferedLanguage[]; binariesFor: string | null };

// A whole room asks at the start, and the first answer has to run every compiler.
const underWay = new WeakMap<Database, Promise<Offer>>();

async function describeAllowed(database: Database): Promise<Offer> {
  const binariesFor = languageRefusal(database, 'binary') ? null : describeMachine(process);
  const allowed = languageTable().filter(({ id }) => !languageRefusal(database, id));
  const languages = (await Promise.all(allowed.map(describeLanguage)))
    .filter(({ missing }) => !missing)
    .map(({ id, name, extensions, version, compile, run }) => ({
      id,
      name,
      extension: extensions[0],
      version,
      compile,
      run,
    }));
  return { languages, binariesFor };
}

/** The allowed languages that this machine has, without its paths. */
export function offeredLanguages(database: Database): Promise<Offer> {
  const offer = underWay.get(database) ?? describeAllowed(database).finally(() => underWay.delete(database));
  underWay.set(database, offer);
  return offer;
}
