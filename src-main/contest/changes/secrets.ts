import type { Consequences } from '../../../src-shared/contract/contest-changes.ts';
import { feedbackDanger, type SiteSettings, usualFeedback } from '../../../src-shared/contract/site-types.ts';
import { counted } from '../../../src-shared/format.ts';
import type { Database } from '../../store/index.ts';
import * as store from '../../store/index.ts';
import {
  countingChanges,
  expectMeant,
  frozenResultsDanger,
  reopensWithTests,
  secretTestsDanger,
} from '../setup/clock.ts';
import { coveringFreeze, withheldUnder } from '../setup/freeze.ts';

const feedbackOf = (database: Database): SiteSettings['feedback'] =>
  store.readValue<Partial<SiteSettings>>(database, 'site')?.feedback ?? usualFeedback;

/**
 * Makes a change that may move submissions or the clock in any way. It sets the contest after it against the one
 * before, and without `force` gives the change up if a secret would be out. `work` returns its own warnings.
 */
export function keepingSecrets(database: Database, force: boolean, work: () => string[]): Consequences {
  return database.write(() => {
    const before = store.readSettings(database).clock;
    const withheld = store.readWithheld(database);
    const frozen = withheldUnder(before, store.submissionDates(database), withheld);
    // With those that an undo has taken out, which a redo brings back.
    const hidden = new Set([...withheld.ids, ...frozen.map(({ id }) => id)]);
    const wereOpen = store.areReplaysOpen(database);
    const feedback = feedbackOf(database);

    const warnings = work();

    const { clock } = store.readSettings(database);
    const submissions = store.submissionDates(database);
    const { shown } = coveringFreeze(
      before,
      clock,
      submissions.filter(({ id }) => hidden.has(id)),
    );
    const reopens = reopensWithTests(database, before, clock, Date.now());
    const hasTests = store.hasSecretTests(database);
    const dangers = [
      shown.size > 0 && frozenResultsDanger(counted(shown.size, 'result')),
      reopens && hasTests && secretTestsDanger,
      !reopens &&
        !wereOpen &&
        store.areReplaysOpen(database) &&
        `This would open the replays${hasTests ? ', and so the secret tests,' : ''} to all.`,
      feedbackDanger(feedback, feedbackOf(database)),
    ].filter((danger) => danger !== false);
    expectMeant(dangers, force);
    const upTo = Math.max(withheld.upTo, submissions.at(-1)?.id ?? 0);
    store.writeWithheld(database, { ids: [...hidden].filter((id) => !shown.has(id)), upTo });
    if (reopens) store.closeTests(database);
    return { warnings: [...warnings, ...countingChanges(submissions, before, clock)], dangers };
  });
}
