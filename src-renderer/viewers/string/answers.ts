import { formatNumber } from '../../../src-shared/format.ts';
import { dot, line, write } from '../paint.ts';
import type { Box, Pane, Point, View } from '../viewer.ts';
import type { StringTrace } from './trace.ts';

const plotOf = ({ width, height }: View): Box => ({ x: 52, y: 10, width: width - 72, height: height - 22 });

/** The answers so far, as a line. */
export function answersPane(trace: StringTrace): Pane {
  const { questions } = trace;
  const answers = questions.map(({ answer }) => answer);
  const [least, most] = [Math.min(...answers), Math.max(...answers)];
  const gaps = Math.max(1, questions.length - 1);
  const placeOf = (plot: Box, index: number, answer = answers[index]): Point => ({
    x: plot.x + (plot.width * index) / gaps,
    y: plot.y + plot.height * (most === least ? 0.5 : (most - answer) / (most - least)),
  });
  return {
    label: 'Answers',
    draw(brush, view, { step, palette }) {
      if (questions.length === 0) return;
      const plot = plotOf(view);
      for (const answer of [least, most]) {
        const start = placeOf(plot, 0, answer);
        line(brush, [start, placeOf(plot, gaps, answer)], palette.fog);
        write(
          brush,
          formatNumber(answer),
          { ...start, x: start.x - 9 },
          { colour: palette.muted, size: 10, align: 'right' },
        );
      }
      const points = Array.from({ length: trace.questionsBy(step) }, (_, index) => placeOf(plot, index));
      line(brush, points, palette.found, gaps > 200 ? 1 : 2);
      if (gaps <= 60) for (const point of points) dot(brush, point, 3, palette.found);
      for (const point of points.slice(-1)) dot(brush, point, 4.5, palette.current);
    },
    probe({ x }, view, { step }) {
      const plot = plotOf(view);
      const index = Math.round(((x - plot.x) / plot.width) * gaps);
      if (index < 0 || index >= trace.questionsBy(step)) return null;
      const place = placeOf(plot, index);
      return {
        lines: [`Question ${formatNumber(index + 1)}`, `Answer: ${formatNumber(answers[index])}`],
        box: { x: place.x - 3, y: place.y - 3, width: 6, height: 6 },
        step: questions[index].step,
      };
    },
  };
}
