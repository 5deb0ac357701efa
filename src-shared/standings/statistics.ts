import type { Board } from './board.ts';
import type { View } from './facts.ts';
import { tidy } from './order.ts';
import { isJudged } from './rules/rule.ts';
import type { ProblemStatistics } from './table.ts';

/** Over the ranked teams. It reads only what the board's view knows, so a frozen one gives nothing away. */
export function statistics(board: Board, { group }: Pick<View, 'group'> = {}): ProblemStatistics[] {
  const rows = board.standings({ group }).rows.filter((row) => row.status === 'ranked');
  return [...board.columns].map(([problem, column]) => {
    const tried = rows.filter((row) => column.attemptsOf(row.id).length > 0);
    const attempts = tried.flatMap((row) => column.attemptsOf(row.id));
    const judged = attempts.filter(isJudged);
    const verdicts: ProblemStatistics['verdicts'] = {};
    for (const { result } of judged) verdicts[result.verdict] = (verdicts[result.verdict] ?? 0) + 1;
    const cells = tried.map((row) => column.cell(row.id));
    const { first } = column;
    return {
      problem,
      submissions: attempts.length,
      pending: attempts.length - judged.length,
      verdicts,
      teamsTried: tried.length,
      teamsSolved: cells.filter((cell) => cell.solved).length,
      firstSolve: first && { team: first.team.id, name: first.team.name, time: first.time },
      bestScore: tidy(cells.reduce((best, cell) => Math.max(best, cell.score), 0)),
      meanScore: tidy(cells.reduce((sum, cell) => sum + cell.score, 0) / Math.max(1, cells.length)),
    };
  });
}
