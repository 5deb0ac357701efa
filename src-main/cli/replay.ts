import type { Command } from 'commander';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { lineUp, namesOf, placeOf } from '../../src-shared/replay/players.ts';
import { testTitle } from '../../src-shared/replay/replay.ts';
import { transcript } from '../../src-shared/replay/transcript.ts';
import { ranUnisolated } from '../../src-shared/run.ts';
import { escapeControls } from '../../src-shared/text.ts';
import { readPackedReplay, readReplayFile, writeWhole } from '../platform/index.ts';
import { replayPage } from '../replays/index.ts';
import { safeLines } from './output.ts';

async function printText(path: string): Promise<void> {
  const replay = readReplayFile(path);
  let pending = '';
  const flush = async (): Promise<void> => {
    if (!process.stdout.write(pending)) await once(process.stdout, 'drain');
    pending = '';
  };
  for (const line of transcript(replay)) if ((pending += `${line}\n`).length > 65_536) await flush();
  await flush();

  // The verdict may quote a line, and standard output has each line once.
  const { program, problem, test, result, players } = replay.header;
  const notice = ranUnisolated(result) ? 'It ran without isolation.\n' : '';
  if (players) {
    const seats = namesOf(replay.header).map((name, seat) => {
      const { verdict, message } = players[seat].result;
      const place = placeOf(players, seat)?.toLowerCase() ?? 'no rank';
      return `seat ${seat}, ${name}: ${place}, ${verdict}${message && `. ${safeLines(message)}`}\n`;
    });
    const title = escapeControls(`${lineUp(replay.header)} on ${problem.id}, ${testTitle(test)}`);
    return void process.stderr.write(`${title}\n${seats.join('')}${notice}`);
  }
  const summary = escapeControls(`${program} on ${problem.id}, ${testTitle(test)}: ${result.verdict}`);
  const detail = result.message
    ? `. ${safeLines(result.message)}`
    : result.cost === null
      ? ''
      : `, ${problem.game ? 'cost' : 'score'} ${result.cost}`;
  process.stderr.write(`${summary}${detail}\n${notice}`);
}

function writePage(path: string, out: string, { beside }: { beside?: string }): void {
  const paths = beside === undefined ? [path] : [path, beside];
  if (paths.some((replay) => resolve(replay) === resolve(out)) || /\.replay$/i.test(out)) {
    throw new UserError(`The page would be written to ${out}, in place of a replay. Give a name that ends in .html.`);
  }
  writeWhole(out, replayPage(paths.map(readPackedReplay)));
}

export function replayCommand(program: Command): void {
  const replay = program.command('replay').description('print a replay, or turn it into a web page');
  replay
    .command('text')
    .description('print the dialogue, with control characters escaped')
    .argument('<replay>', 'a .replay file')
    .action(printText);
  replay
    .command('html')
    .description('write one page that plays the replay, and needs no network')
    .argument('<replay>', 'a .replay file')
    .argument('<out.html>', 'the page to write')
    .option('--beside <replay>', 'a second replay of the same test, to play side by side')
    .action(writePage);
}
