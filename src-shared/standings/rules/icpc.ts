import { minuteMs } from '../clock.ts';
import { isJudged, plainCell, type Rule } from './rule.ts';

const minuteOf = (time: number): number => Math.floor(time / minuteMs);

/** Most problems solved, then the least penalty, then the earliest last solve. Nothing after a solve counts. */
export const icpcRule: Rule = {
  pacers: () => [],
  cell(all, { scoring }) {
    const solve = all.findIndex((attempt) => attempt.result?.verdict === 'AC');
    const attempts = solve < 0 ? all : all.slice(0, solve + 1);
    const judged = attempts.filter(isJudged);
    const rejected = judged.filter(({ result }) => !result.free && !['AC', 'CE'].includes(result.verdict)).length;
    const cell = plainCell(attempts, judged.at(-1));
    if (solve < 0) return { ...cell, attempts: rejected };
    const penalty = minuteOf(all[solve].time) + rejected * scoring.penaltyMinutes;
    return { ...cell, score: 1, attempts: rejected + 1, penalty };
  },
  tieBreak: (cells) => 0 - Math.max(0, ...cells.map((cell) => (cell.solved ? minuteOf(cell.time ?? 0) : 0))),
};
