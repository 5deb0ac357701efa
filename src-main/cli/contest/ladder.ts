import { join } from 'node:path';
import { type LadderTable, replacedWords, type ShownGame } from '../../../src-shared/contract/contest-ladder.ts';
import { counted, formatNumber, formatPoints } from '../../../src-shared/format.ts';
import { formatBounds, formatElo, formatScore } from '../../../src-shared/ratings/words.ts';
import { stageText } from '../../../src-shared/standings/leaderboard.ts';
import { escapeControls } from '../../../src-shared/text.ts';
import type { Contest } from '../../contest/index.ts';
import * as contests from '../../contest/index.ts';
import { makeFolder, writeWhole } from '../../platform/index.ts';
import { wholeNumber } from '../options.ts';
import { formatTable, report } from '../output.ts';
import { type Json, opening, subcommand } from './options.ts';

const problemArgument = ['[problem]', "a game of several players (default: the contest's first)"] as const;
const publicOption = ['--public', 'the frozen view, with no one’s standard error'] as const;

function ladderText({ title, progress, rows, cross, withReplaced }: LadderTable, withCross = false): string {
  const heading = escapeControls(`${title}: ${stageText(progress)}.`);
  if (rows.length === 0) return heading;
  const table = formatTable(
    ['>rank', 'team', '>submission', '>points', '>rating', '>95% interval', '>games', '>W–D–L', '>faults'],
    rows.map((row) => [
      String(row.rank),
      row.status === 'ranked' ? row.label : `${row.label} (${row.status})`,
      String(row.submission),
      row.points === null ? '?' : formatPoints(row.points),
      ...(row.games > 0 ? [formatElo(row.rating), formatBounds(row)] : ['', '']),
      formatNumber(row.games),
      formatScore(row),
      formatNumber(row.faults),
    ]),
  );
  const crossed = formatTable(
    ['row against column', ...rows.map((_, at) => `>${at + 1}`)],
    rows.map(({ label }, at) => [
      `${at + 1} ${label}`,
      ...cross[at].map((score, other) => (other === at ? '·' : formatScore(score))),
    ]),
  );
  const more = withReplaced > 0 ? [crossed, replacedWords(withReplaced)] : [crossed];
  return [heading, table, ...(withCross ? more : [])].join('\n\n');
}

function gamesText({ total, games }: { total: number; games: ShownGame[] }): string {
  if (total === 0) return 'There are no such games yet.';
  const seat = ({ label, rank, verdict }: ShownGame['players'][number]): string =>
    `${rank ?? '–'}. ${label}${verdict === 'AC' ? '' : ` (${verdict})`}`;
  const table = formatTable(
    ['>game', 'stage', 'test', 'ranks, in the order of the seats'],
    games.map(({ id, final, test, players }) => [
      String(id),
      final ? 'final' : 'ladder',
      test,
      players.map(seat).join(', '),
    ]),
  );
  return games.length < total ? `${table}\n\nThe newest ${games.length} of ${counted(total, 'game')}.` : table;
}

type GamesFlags = Json & { public?: boolean; team?: string; against?: string; limit: number; replays?: string };

function listGames(open: Contest, problem: string | undefined, flags: GamesFlags): void {
  const [team, against] = [flags.team, flags.against].map((name) =>
    name === undefined ? undefined : contests.findTeamByNameOrId(open.database, name).id,
  );
  const { total, rows } = contests.gameList(open, { problem, public: flags.public, team, against, limit: flags.limit });
  if (flags.replays !== undefined) {
    makeFolder(flags.replays);
    for (const { id } of rows.filter(({ hasReplay }) => hasReplay))
      writeWhole(join(flags.replays, `game-${id}.replay`), contests.replayOfGame(open, id, flags.public));
  }
  report(flags, { total, games: rows }, gamesText);
}

export const ladderCommands = [
  subcommand('ladder', 'print the ratings of the bots in a game of several players')
    .argument(...problemArgument)
    .option(...publicOption)
    .option('--cross', 'also how each bot fared against each other')
    .action(
      opening((open, problem: string | undefined, flags: Json & { public?: boolean; cross?: boolean }) =>
        report(flags, contests.ladderTable(open, { problem, public: flags.public }), (table) =>
          ladderText(table, flags.cross),
        ),
      ),
    ),

  subcommand('games', 'list the games between bots, newest first')
    .argument(...problemArgument)
    .option(...publicOption)
    .option('--team <team>', 'only those of this team')
    .option('--against <team>', 'and of this one')
    .option('--limit <count>', 'at most so many', wholeNumber(1, Number.MAX_SAFE_INTEGER), 100)
    .option('--replays <dir>', 'write game-<id>.replay for each into this folder')
    .action(opening(listGames)),
];
