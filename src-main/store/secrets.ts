// What a contest has kept from the public, and what it has given away.
import type { Database } from './database.ts';
import { readProblems } from './problems.ts';
import { readValue, writeValue } from './settings.ts';

/** The submissions that the freeze had hidden at the last change of the clock, and the newest of all at that time. */
export interface Withheld {
  ids: number[];
  upTo: number;
}

export function readWithheld(database: Database): Withheld {
  return readValue<Withheld>(database, 'withheld') ?? { ids: [], upTo: 0 };
}

export function writeWithheld(database: Database, withheld: Withheld): void {
  writeValue(database, 'withheld', withheld);
}

export interface Dated {
  id: number;
  at: number;
  ignored: number;
}

/** Oldest id first, and without the pace-setters', which count from the first moment whatever the clock says. */
export function submissionDates(database: Database): Dated[] {
  return database.all(
    'SELECT s.id, s.at, s.ignored FROM submissions s JOIN teams t ON t.id = s.team WHERE NOT t.solver ORDER BY s.id',
  );
}

const siteOf = (database: Database): { replaysOpen?: boolean } => readValue(database, 'site') ?? {};

export const areReplaysOpen = (database: Database): boolean => siteOf(database).replaysOpen === true;

/** A game of several players has none: teams see the fields of their games. */
export const hasSecretTests = (database: Database): boolean => readProblems(database).some(({ ladder }) => !ladder);

/** Closing the replays again does not make anyone forget them. */
export function markTestsShown(database: Database): void {
  writeValue(database, 'tests shown', true);
}

export function wereTestsShown(database: Database): boolean {
  return readValue(database, 'tests shown') === true || areReplaysOpen(database);
}

/** For a contest that goes on: its replays must not open by themselves at its new end. */
export function closeTests(database: Database): void {
  writeValue(database, 'tests shown', false);
  writeValue(database, 'site', { ...siteOf(database), replaysOpen: false });
  database.touch('site');
}
