import type { Command } from 'commander';
import { posix } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { contentsPage } from '../../src-shared/manual.ts';
import { manualPages, readManualPage, readNotices } from '../platform/index.ts';
import { print } from './output.ts';

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const nameOf = (page: string): string => posix.basename(page);

/** The page with this name, which may be given as the contents link to it. Or else all whose path and title have these words. */
function pagesCalled(given: string): string[] {
  const asked = wordsOf(posix.basename(given.replace(/#.*/, ''), '.md'));
  const named = manualPages().filter((page) => wordsOf(nameOf(page)).join() === asked.join());
  if (named.length > 0 || asked.length === 0) return named;
  return manualPages().filter((page) => {
    const words = wordsOf(`${page} ${readManualPage(page).split('\n')[0]}`);
    return asked.every((word) => words.includes(word));
  });
}

function printPage(words: string[]): void {
  const given = words.join(' ') || contentsPage;
  const found = pagesCalled(given);
  if (found.length === 1) return print(readManualPage(found[0]).trimEnd());
  if (found.length > 1) throw new UserError(`Several pages go by "${given}": ${found.map(nameOf).join(', ')}.`);
  throw new UserError(`The manual has no page called ${given}. It has ${manualPages().map(nameOf).join(', ')}.`);
}

export function manualCommand(program: Command): void {
  program
    .command('manual')
    .description("print a page of the manual, which the window's Help menu shows with its pictures")
    .argument('[page...]', 'its name, such as first-contest, or words of its title (default: the contents)')
    .action(printPage);
}

export function noticesCommand(program: Command): void {
  program
    .command('notices')
    .description('print the licences of the libraries and fonts that Tiltyard carries')
    .action(() => print(readNotices().trimEnd()));
}
