import type { Command } from 'commander';
import { jsonOption, wholeNumber } from '../../options.ts';
import { formatTable } from '../../output.ts';
import { onContest } from './options.ts';
import { report, withContest } from './shared.ts';

export function questionsCommand(contest: Command): void {
  onContest(contest, 'questions', "list the teams' questions, with answers and announcements")
    .option('--unanswered', 'only those that wait')
    .option(...jsonOption)
    .action(async (file: string, flags: { unanswered?: boolean; json?: boolean }) => {
      const { allMessages } = await import('../../../store/messages.ts');
      const all = await withContest(file, ({ database }) => allMessages(database));
      const messages = all.filter(({ answer }) => !flags.unanswered || answer === null);
      const rows = messages.map(({ id, teamName, problem, question, answer, toAll }) =>
        [`${id}`, teamName, problem, question, answer && (toAll ? 'all' : 'team'), answer].map((cell) => cell ?? ''),
      );
      report(flags, { messages }, () => formatTable(['>id', 'team', 'problem', 'question', 'to', 'answer'], rows));
    });
}

export function answerCommand(contest: Command): void {
  onContest(contest, 'answer', "answer a team's question")
    .argument('<id>', 'the question', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .argument('<text>', 'the answer')
    .option('--all', 'show the question and the answer to every team, without who asked', false)
    .option(...jsonOption)
    .action(async (file: string, id: number, text: string, flags: { all: boolean; json?: boolean }) => {
      const { answer } = await import('../../../site/messages.ts');
      await withContest(file, ({ database }) => answer(database, id, text, flags.all));
      report(flags, { id }, () => `Answered question ${id} to ${flags.all ? 'all' : 'its team'}.`);
    });
}

export function announceCommand(contest: Command): void {
  onContest(contest, 'announce', 'tell every team something')
    .argument('<text>', 'what to say')
    .option('--problem <id>', 'the problem that it is about')
    .option(...jsonOption)
    .action(async (file: string, text: string, flags: { problem?: string; json?: boolean }) => {
      const { announce } = await import('../../../site/messages.ts');
      const id = await withContest(file, ({ database }) => announce(database, text, flags.problem));
      report(flags, { id }, () => 'Announced.');
    });
}
