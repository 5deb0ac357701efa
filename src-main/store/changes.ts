// The host's changes as the journal has stored them, and how one is played backwards.
import type { AuditEntry } from '../../src-shared/contract/contest-judging.ts';
import { type Database, resultCode, type Value } from './database.ts';
import type { Cells, Edit } from './journal.ts';

export interface StoredChange {
  id: number;
  undone: boolean;
  /** Newest first. */
  entries: AuditEntry[];
}

export function readChange(database: Database, id: number): StoredChange {
  return {
    id,
    undone: database.count('SELECT undone FROM changes WHERE id = ?', id) > 0,
    entries: database.all('SELECT id, at, action, text FROM audit WHERE change = ? ORDER BY id DESC', id),
  };
}

/** The change that an entry of the log is part of. */
export function changeOfEntry(database: Database, entry: number): number | undefined {
  return database.value('SELECT change FROM audit WHERE id = ?', entry);
}

/** Newest first, and by default whether or not they are undone. */
export function changeIds(database: Database, limit = -1, undone?: boolean): number[] {
  const sql = 'SELECT id FROM changes WHERE undone = coalesce(?, undone) ORDER BY id DESC LIMIT ?';
  return database.all<{ id: number }>(sql, undone, limit).map(({ id }) => id);
}

/** Why a change cannot be played backwards. */
export type Obstacle =
  /** What it touched is no longer as it left it: through the change `by`, or else through the judge or a team. */
  | { kind: 'changed'; by?: number }
  /** These came after it, and would be deleted with it. */
  | { kind: 'dependants'; submissions: number; questions: number };

const sqliteConstraint = 19;
const parsed = (json: unknown): Cells | null => JSON.parse(String(json)) as Cells | null;
const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** Newest first. */
function readEdits(database: Database, where: string, ...values: Value[]): (Edit & { change: number })[] {
  const sql = `SELECT change, "table", key, before, after FROM edits WHERE ${where} ORDER BY id DESC`;
  return database
    .all<Edit & { change: number }>(sql, ...values)
    .map((edit) => ({ ...edit, before: parsed(edit.before), after: parsed(edit.after) }));
}

const differingKeys = (before: Cells, after: Cells): string[] =>
  Object.keys({ ...before, ...after }).filter((key) => !same(before[key], after[key]));

/** Whether two edits of one row are about the same thing. */
function overlaps(...edits: [Edit, Edit]): boolean {
  const [one, other] = edits.map(({ before, after }) => {
    if (!before || !after) return null;
    const { json, ...plain } = before;
    return [...Object.keys(plain), ...(json ? differingKeys(parsed(json) ?? {}, parsed(after.json) ?? {}) : [])];
  });
  // A plain value, such as `true`, has no parts.
  return !one?.length || !other?.length || one.some((name) => other.includes(name));
}

/** A column called `json` holds several settings, each taken back by itself. Undefined if one has changed again. */
function earlierValue(column: string, ...values: Cells[string][]): Cells[string] | undefined {
  if (values[1] === values[2]) return values[0];
  const [before, after, now] = column === 'json' ? values.map(parsed) : [];
  if (!before || !after || !now || typeof now !== 'object' || Array.isArray(now)) return undefined;
  const keys = differingKeys(before, after);
  if (keys.some((key) => !same(now[key], after[key]))) return undefined;
  return JSON.stringify({ ...now, ...Object.fromEntries(keys.map((key) => [key, before[key]])) });
}

/** Returns false if the row is not as the edit left it. */
function takeBack(database: Database, { table, key, before, after }: Edit): boolean {
  const known = database.journal.tables.get(table);
  if (!known || Object.keys(before ?? {}).some((name) => !known.columns.includes(name))) return false;
  const where = known.keys.map((name) => `"${name}" = ?`).join(' AND ');
  const keys = JSON.parse(key) as Cells[string][];
  if (!before) return database.run(`DELETE FROM "${table}" WHERE ${where}`, ...keys) > 0;

  const cells = { ...before };
  if (after) {
    const now = database.get<Cells>(`SELECT * FROM "${table}" WHERE ${where}`, ...keys);
    for (const name of Object.keys(before)) {
      const value = now && earlierValue(name, before[name], after[name], now[name]);
      if (value === undefined) return false;
      cells[name] = value;
    }
  }
  if (known.columns.includes('revision')) cells.revision = database.revision();
  const [names, values] = [Object.keys(cells).map((name) => `"${name}"`), Object.values(cells)];
  const row = `(${names.map(() => '?').join()})`;
  try {
    if (after) database.run(`UPDATE "${table}" SET (${names.join()}) = ${row} WHERE ${where}`, ...values, ...keys);
    else database.run(`INSERT INTO "${table}" (${names.join()}) VALUES ${row}`, ...values);
    return true;
  } catch (error) {
    // Its key is taken, or what it belongs to is gone.
    if (resultCode(error) === sqliteConstraint) return false;
    throw error;
  }
}

/**
 * Undoes a change, or makes an undone one again: what this does is stored in place of its edits. To be called in a
 * write, which must be given up if there is an obstacle. What `mend` then writes is part of the reversal.
 */
export function reverseChange(database: Database, id: number, mend: () => void): Obstacle | null {
  const { journal } = database;
  const edits = readEdits(database, 'change = ?', id);
  const later = '"table" = ? AND key = ? AND change > ? AND NOT (SELECT undone FROM changes c WHERE c.id = change)';
  const laterChange = (edit: Edit): number | undefined =>
    readEdits(database, later, edit.table, edit.key, id).find((other) => overlaps(edit, other))?.change;

  journal.disown();
  journal.edits = [];
  for (const edit of edits) {
    const isBuiltOn = !edit.before && laterChange(edit) !== undefined;
    if (isBuiltOn || !takeBack(database, edit)) return { kind: 'changed', by: laterChange(edit) };
  }
  const own = new Set(edits.filter(({ before }) => !before).map(({ table, key }) => table + key));
  const lost = (name: string): number =>
    journal.edits.filter(({ table, key, after }) => table === name && !after && !own.has(table + key)).length;
  const [submissions, questions] = [lost('submissions'), lost('messages')];
  if (submissions + questions > 0) return { kind: 'dependants', submissions, questions };

  mend();
  database.run('DELETE FROM edits WHERE change = ?', id);
  journal.store(id);
  database.run('UPDATE changes SET undone = NOT undone WHERE id = ?', id);
  database.touch('setup', 'submissions', 'runs', 'queue', 'rejudges', 'site', 'trials');
  return null;
}
