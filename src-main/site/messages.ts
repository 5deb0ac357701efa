import { messageText, siteLimits } from '../../src-shared/contract/site-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatNumber } from '../../src-shared/format.ts';
import { findProblem } from '../contest/index.ts';
import { allMessages, audit, type Database, insertMessage, messagesFor, writeAnswer } from '../store/index.ts';

function checkedText(text: string): string {
  const parsed = messageText.safeParse(text);
  if (parsed.success) return parsed.data;
  throw new UserError(`A message has 1 to ${formatNumber(siteLimits.messageLength)} characters.`);
}

/** The same question again, while it waits, is taken for a repeated request. */
export function ask(database: Database, team: string, problem: string | null, question: string, at: number): void {
  database.write(() => {
    const waiting = messagesFor(database, team).filter(({ answer }) => answer === null);
    if (waiting.some((other) => other.question === question && other.problem === problem)) return;
    if (waiting.length >= siteLimits.unansweredQuestions) {
      throw new UserError(`You have ${waiting.length} unanswered questions, which is the limit. Wait for an answer.`);
    }
    insertMessage(database, { team, problem, question, at });
  });
}

/** It replaces an earlier answer, for all who could see that. Returns whether it went to all. */
export function answer(database: Database, id: number, text: string, toAll: boolean): boolean {
  return database.write(() => {
    if (!writeAnswer(database, id, checkedText(text), toAll, Date.now())) {
      throw new UserError(`This contest has no question ${id}. "tiltyard contest questions FILE" lists them.`);
    }
    const isPublic = allMessages(database).some((message) => message.id === id && message.toAll);
    audit(database, 'message', `Answered question ${id}${isPublic ? ' to all' : ''}: ${text}`);
    return isPublic;
  });
}

export function announce(database: Database, text: string, problem?: string): number {
  return database.write(() => {
    const id = insertMessage(database, { problem: problem ? findProblem(database, problem).id : null });
    writeAnswer(database, id, checkedText(text), true, Date.now());
    audit(database, 'message', `Announced: ${text}`);
    return id;
  });
}
