import { dot, line, ring, write } from '../paint.ts';
import { mix } from '../palette.ts';
import type { Pane } from '../viewer.ts';
import type { TrianglesTrace } from './trace.ts';

/** The latest question, with what is known of its three pairs. */
export function trianglePane(trace: TrianglesTrace): Pane {
  return {
    label: 'Latest triangle',
    draw(brush, { width, height }, { step, secret, palette }) {
      const question = trace.latestQuestion(step);
      const radius = Math.max(12, Math.min((width - 56) / 1.74, (height - 48) / 1.5, 100));
      const centre = { x: width / 2, y: height / 2 + radius / 4 };
      const points = [-90, 150, 30].map((degrees) => ({
        x: centre.x + radius * Math.cos((degrees * Math.PI) / 180),
        y: centre.y + radius * Math.sin((degrees * Math.PI) / 180),
      }));
      points.forEach((point, index) => {
        const side = [point, points[(index + 1) % 3]];
        if (!question) return line(brush, side, palette.line, 1.5, [3, 4]);
        const pair = trace.pairOf(question.corners[index], question.corners[(index + 1) % 3]);
        const isEdge = trace.edges[pair] === 1;
        if (trace.settledAt[pair] <= step)
          return line(brush, side, isEdge ? palette.found : palette.line, isEdge ? 5 : 1.5);
        if (secret && isEdge) line(brush, side, mix(palette.paper, palette.found, 0.25), 8);
        line(brush, side, palette.current, 2.5, [5, 5]);
      });
      points.forEach((point, index) => {
        dot(brush, point, 15, palette.paper);
        ring(brush, point, 14, question ? palette.ink : palette.line, palette.paper);
        if (question)
          write(brush, String(question.corners[index] + 1), point, { colour: palette.ink, size: 12, bold: true });
      });
      if (!question) return;
      const colour = question.taught ? palette.ink : palette.waste;
      write(brush, String(question.answer), centre, { colour, size: Math.max(14, radius * 0.42), bold: true });
    },
  };
}
