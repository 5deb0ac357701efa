import type { SettingsChange } from '../../../src-shared/contract/contest-setup.ts';
import { type Settings, settingsSchema } from '../../../src-shared/contract/contest-types.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import { directLanguages, languageTable } from '../../judge/index.ts';
import {
  audit,
  type Database,
  readSettings,
  replayBytes,
  shrinkFile,
  trimReplays,
  writeSettings,
} from '../../store/index.ts';
import { reconsiderPutOff } from '../judging/sufficiency.ts';

function checkLanguages(ids: readonly string[]): void {
  const known = [...languageTable().map(({ id }) => id), ...Object.keys(directLanguages)];
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown !== undefined) throw new UserError(`There is no language "${unknown}". There are ${known.join(', ')}.`);
}

/** The settings with what the change gives. Throws a UserError if they make no sense. */
export function changedSettings(settings: Settings, change: Partial<Settings>): Settings {
  const given = Object.entries(change).filter(([, value]) => value !== undefined);
  const parsed = settingsSchema.safeParse({ ...settings, ...Object.fromEntries(given) });
  if (!parsed.success) {
    const [{ path, message }] = parsed.error.issues;
    throw new UserError(`The contest's ${path.join(' ')} cannot be used. ${message}.`);
  }
  const { clock } = parsed.data;
  if (clock && clock.freezeMs > clock.lengthMs) {
    throw new UserError('The freeze is longer than the contest. Give how long before the end the leaderboard freezes.');
  }
  if (change.languages) checkLanguages(change.languages);
  return parsed.data;
}

/** Returns what the host should be told. */
export function updateSettings(database: Database, change: SettingsChange): string[] {
  return database.write(() => {
    const before = readSettings(database);
    const settings = changedSettings(before, change);
    const changes = (Object.keys(settings) as (keyof Settings)[])
      .filter((key) => JSON.stringify(settings[key]) !== JSON.stringify(before[key]))
      .map((key) => `${key} from ${JSON.stringify(before[key])} to ${JSON.stringify(settings[key])}`);
    if (changes.length === 0) return [];
    writeSettings(database, settings);
    audit(database, 'settings', `Changed ${changes.join(', ')}.`);
    const pending = settings.rule === before.rule ? [] : reconsiderPutOff(database);
    const held = replayBytes(database);
    trimReplays(database, settings.replayBudgetMb);
    shrinkFile(database);
    const dropped = held - replayBytes(database);
    return dropped > 0
      ? [...pending, `It deletes ${formatBytes(dropped)} of replays, which no undo brings back.`]
      : pending;
  });
}
