import { counted, formatPoints } from '../../../src-shared/format.ts';
import { maxQuestions, pointsCurve, pointsFor } from '../../../src-shared/games/triangles/points.ts';
import { dot, line, pathThrough, ring, write } from '../paint.ts';
import type { Box, Pane, Point, View } from '../viewer.ts';
import type { TrianglesTrace } from './trace.ts';

// The axis is linear near 0 and logarithmic further out, so that the steep part of the curve has room.
const knee = 2000;
const span = Math.log1p(maxQuestions / knee);
const labels = { 0: '0', 3400: '3.4k', 20_000: '20k', 161_700: '162k' };
// On this axis a straight part of the curve bends, so the long last one is drawn in pieces.
const bends = [0, 20_000, 40_000, 80_000, ...pointsCurve.map(([questions]) => questions)].sort((a, b) => a - b);

function plotOf({ width, height }: View): Box {
  return { x: 32, y: 28, width: width - 50, height: Math.min(height - 52, width) };
}

function placeOf(plot: Box, questions: number, points = pointsFor(questions)): Point {
  return {
    x: plot.x + (plot.width * Math.log1p(questions / knee)) / span,
    y: plot.y + plot.height * (1 - points / 100),
  };
}

/** Points against questions, with where the run is now, and where it ends. */
export function curvePane(trace: TrianglesTrace): Pane {
  return {
    label: 'Points by questions',
    draw(brush, view, { step, palette }) {
      const plot = plotOf(view);
      const small = { colour: palette.muted, size: 10 };
      for (const points of [0, 30, 100]) {
        const start = placeOf(plot, 0, points);
        line(brush, [start, placeOf(plot, maxQuestions, points)], palette.fog);
        write(brush, String(points), { x: start.x - 8, y: start.y }, { ...small, align: 'right' });
      }
      for (const [questions, label] of Object.entries(labels)) {
        write(brush, label, { x: placeOf(plot, Number(questions)).x, y: plot.y + plot.height + 12 }, small);
      }
      const curve = bends.map((questions) => placeOf(plot, questions));
      pathThrough(brush, [...curve, placeOf(plot, maxQuestions, 0), placeOf(plot, 0, 0)]);
      brush.fillStyle = `${palette.found}1f`;
      brush.fill();
      line(brush, curve, palette.found, 2);

      const asked = trace.questionsBy(step);
      const here = placeOf(plot, asked);
      ring(brush, placeOf(plot, trace.questionsBy(Infinity)), 5, palette.muted, palette.paper);
      line(brush, [here, placeOf(plot, asked, 0)], palette.current, 1, [3, 3]);
      dot(brush, here, 4.5, palette.current);
      const align = here.x > plot.x + plot.width * 0.6 ? 'right' : 'left';
      const label = `worth ${formatPoints(pointsFor(asked))}`;
      write(
        brush,
        label,
        { x: here.x + (align === 'left' ? 4 : 0), y: here.y - 14 },
        { colour: palette.ink, bold: true, align },
      );
    },
    probe({ x }, view) {
      const plot = plotOf(view);
      const questions = Math.round(knee * Math.expm1(((x - plot.x) / plot.width) * span));
      if (questions < 0 || questions > maxQuestions) return null;
      const place = placeOf(plot, questions);
      const box = { x: place.x - 2, y: place.y - 2, width: 4, height: 4 };
      return { lines: [counted(questions, 'question'), `${formatPoints(pointsFor(questions))} points`], box };
    },
  };
}
