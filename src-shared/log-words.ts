// The log's texts are stored for scripts, and stay as they were written. This is how people read them, old files' too.
import type { AuditEntry } from './contract/contest-judging.ts';
import { rules } from './standings/rules/index.ts';

const clockVerbs: Record<string, string> = {
  start: 'Started the contest',
  pause: 'Paused the clock',
  resume: 'Let the clock run again',
  extend: 'Extended the contest',
  end: 'Ended the contest',
  thaw: 'Lifted the freeze',
  freeze: 'Froze the leaderboard again',
  set: 'Set the clock',
  remove: 'Removed the clock',
};

const settingWords: Record<string, [name: string, value: (value: unknown) => string]> = {
  name: ['the name', (name) => `"${String(name)}"`],
  rule: ['the ranking', (id) => Object.entries(rules).find(([name]) => name === id)?.[1].title ?? String(id)],
  counting: ['the submission that counts', (which) => `the ${String(which)}`],
  penaltyMinutes: ['the penalty', (minutes) => `${String(minutes)} min`],
  languages: ['the languages', (ids) => (Array.isArray(ids) ? ids.join(' and ') : 'all')],
  replayBudgetMb: ['the room for replays', (size) => `${String(size)} MB`],
};

const siteWords: Record<string, string> = {
  'registration to true': 'opened registration',
  'registration to false': 'closed registration',
  'feedback to result': 'teams see only verdict and points',
  'feedback to tests': "teams see each test's verdict",
  'feedback to costs': "teams see each test's verdict and cost",
  'trials to true': 'allowed trial runs',
  'trials to false': 'turned trial runs off',
  'trials to null': 'allowed trial runs where programs are isolated',
  'replaysOpen to true': 'opened all replays',
  'replaysOpen to false': 'closed the replays',
};

const jsonValue = String.raw`"(?:[^"\\]|\\.)*"|\[[^\]]*\]|[\w.+-]+`;
const settingChange = new RegExp(String.raw`(\w+) from (${jsonValue}) to (${jsonValue})(?=, |\.$)`, 'g');
const storedMoment = /(?<=start |dated )\d{4}-\d\d-\d\dT[\d:.]{12}Z(?=, length [^"]*$|\.$)/;

function settingsInWords(text: string): string {
  try {
    return text.replace(settingChange, (_, key: string, before: string, after: string) => {
      const [name, words] = settingWords[key];
      return `${name} from ${words(JSON.parse(before))} to ${words(JSON.parse(after))}`;
    });
  } catch {
    // A setting of a newer Tiltyard.
    return text;
  }
}

export function plainWords(
  { action, text }: Pick<AuditEntry, 'action' | 'text'>,
  localTime: (at: number) => string,
): string {
  if (action === 'settings') return settingsInWords(text);
  if (action === 'site' && text.startsWith("Changed the site's ")) {
    return text.replace("Changed the site's", 'On the site:').replace(/\w+ to \w+/g, (part) => siteWords[part] ?? part);
  }
  if (action === 'undo') {
    // It quotes the entry that it is about.
    const [, verb, kind, quoted] = /^(\w+) change \d+ \((\w+)\): (.*)$/s.exec(text) ?? [];
    if (!verb) return text;
    const words = plainWords({ action: kind, text: quoted }, localTime);
    // The clock that an undone change had led to holds no longer.
    return `${verb}: ${verb === 'Undid' && kind === 'clock' ? words.replace(/ Now\b.*/s, '') : words}`;
  }
  if (!['clock', 'create', 'submit', 'move'].includes(action)) return text;
  return text
    .replace(storedMoment, (moment) => (Date.parse(moment) >= 0 ? localTime(Date.parse(moment)) : moment))
    .replace(/^Clock: (\w+)\. Now/, (all, verb: string) => (clockVerbs[verb] ? `${clockVerbs[verb]}. Now:` : all));
}

/** Of one change's entries, newest first, the one that says best what it was, and not what it added on its way. */
export function headlineOf<Entry extends AuditEntry>(entries: readonly Entry[]): Entry {
  const submissions = entries.filter(({ action }) => action === 'submit');
  const main = entries.find(({ action }) => action !== 'submit' && action !== 'team');
  return main ?? (submissions.length === 1 ? submissions[0] : entries[entries.length - 1]);
}
