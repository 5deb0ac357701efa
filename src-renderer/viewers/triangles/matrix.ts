import { counted, formatNumber } from '../../../src-shared/format.ts';
import { Bitmap, pixelOf } from '../bitmap.ts';
import { Grid } from '../grid.ts';
import { cross, inset, line, ring, setText, strokeBox } from '../paint.ts';
import { along, inkOn, mix, type Palette } from '../palette.ts';
import type { Brush, Pane, Scene } from '../viewer.ts';
import { Standing, type TrianglesTrace } from './trace.ts';

/** The colours of the upper half: for each standing, of a pair that is no edge and of one that is. */
function pairColours({ palette, secret }: Scene): string[][] {
  const hinted = (colour: string): string[] => [colour, secret ? mix(colour, palette.muted, 0.16) : colour];
  const colours = [];
  colours[Standing.untouched] = hinted(palette.fog);
  colours[Standing.open] = hinted(palette.current);
  colours[Standing.settled] = [mix(palette.paper, palette.found, 0.3), palette.found];
  return colours;
}

function heatColours(palette: Palette, most: number): string[] {
  // Counts past this share the hottest colour, which keeps the table small.
  const top = Math.min(255, Math.max(4, most));
  return Array.from({ length: top + 1 }, (_, count) =>
    count === 0 ? palette.fog : along(palette.heat, Math.log(count) / Math.log(top)),
  );
}

/** Above the diagonal, what follows from the answers. Below it, how often each pair was asked. */
export function matrixPane(trace: TrianglesTrace): Pane {
  const { size } = trace;
  const bitmap = new Bitmap();

  function drawCells(brush: Brush, grid: Grid, scene: Scene, density: number): void {
    const { asked, standings } = trace.stateAt(scene.step);
    const [upper, lower] = [pairColours(scene), heatColours(scene.palette, trace.mostAsked)];
    const [upperPixels, lowerPixels] = [upper.map((colours) => colours.map(pixelOf)), lower.map(pixelOf)];
    const heatOf = (pair: number): number => Math.min(asked[pair], lower.length - 1);
    const pixels = bitmap.pixels(size, size);
    for (let row = 0; row < size; row++) {
      for (let column = row + 1; column < size; column++) {
        const pair = row * size + column;
        pixels[pair] = upperPixels[standings[pair]][trace.edges[pair]];
        pixels[column * size + row] = lowerPixels[heatOf(pair)];
      }
    }
    bitmap.draw(brush, grid.box, density);
    if (grid.cell * density >= 7) grid.drawGaps(brush, scene.palette.paper);
    if (grid.cell < 20) return;
    setText(brush, { colour: scene.palette.ink, size: Math.min(16, grid.cell * 0.42), mono: true });
    grid.eachVisible((row, column) => {
      const pair = trace.pairOf(row, column);
      const known = standings[pair] === Standing.settled;
      if (row === column || (row > column ? asked[pair] === 0 : standings[pair] === Standing.untouched)) return;
      const { x, y } = grid.centre(row, column);
      brush.fillStyle = inkOn(row > column ? lower[heatOf(pair)] : upper[standings[pair]][trace.edges[pair]]);
      brush.fillText(String(row > column ? asked[pair] : known ? trace.edges[pair] : '?'), x, y + 1);
    });
  }

  function drawQuestion(brush: Brush, grid: Grid, { step, palette }: Scene): void {
    const question = trace.questionAt(step);
    if (!question) return;
    const [a, b, c] = question.corners.toSorted((one, other) => one - other);
    const at = (row: number, column: number): ReturnType<Grid['centre']> => grid.centre(row, column);
    if (grid.cell < 20) {
      line(brush, [at(a, a), at(a, c), at(c, c)], `${palette.ink}99`);
      line(brush, [at(a, b), at(b, b), at(b, c)], `${palette.ink}99`);
    }
    for (const [row, column] of [
      [a, b],
      [a, c],
      [b, c],
    ]) {
      if (grid.cell >= 20) strokeBox(brush, inset(grid.boxOf(row, column), 1.5), palette.ink, 2.5, 2);
      else ring(brush, at(row, column), grid.cell * 0.7 + 2.5, palette.ink, palette.paper);
    }
  }

  return {
    label: 'Adjacency matrix',
    zoom: (view) => Grid.zoom(size, view),
    legend(scene) {
      const colours = pairColours(scene);
      const wrong = scene.secret && trace.wrongAt(scene.step).length > 0;
      return [
        { label: 'Edge', colours: [colours[Standing.settled][1]] },
        { label: 'No edge', colours: [colours[Standing.settled][0]] },
        { label: 'Still open', colours: [colours[Standing.open][0]] },
        ...(scene.secret ? [{ label: 'Secret edge', colours: [colours[Standing.untouched][1]] }] : []),
        { label: `Lower half: asked 1 to ${formatNumber(Math.max(4, trace.mostAsked))}×`, colours: scene.palette.heat },
        ...(wrong ? [{ label: 'Wrong pair', colours: [scene.palette.fault], shape: 'cross' as const }] : []),
      ];
    },
    draw(brush, view, scene) {
      const grid = new Grid(size, view);
      const { palette } = scene;
      drawCells(brush, grid, scene, view.density);
      drawQuestion(brush, grid, scene);
      const row = trace.claimedRowAt(scene.step);
      if (row !== null) strokeBox(brush, { ...grid.boxOf(row, 0), width: grid.box.width }, palette.ink, 1);
      const wrong = scene.secret ? trace.wrongAt(scene.step) : [];
      // A few wrong pairs must stand out, and thousands must not cover each other.
      const reach = Math.max(grid.cell * 0.3, wrong.length <= 60 ? 5 : 1);
      for (const cell of wrong) {
        cross(brush, grid.centre(Math.floor(cell / size), cell % size), reach, palette.fault, palette.paper);
      }
      grid.drawRulers(brush, palette);
    },
    probe(point, view, { step, secret }) {
      const grid = new Grid(size, view);
      const cell = grid.cellAt(point);
      if (!cell || cell[0] === cell[1]) return null;
      const pair = trace.pairOf(...cell);
      const truth = trace.edges[pair] ? 'an edge' : 'no edge';
      const settledAt = trace.settledAt[pair];
      const lines = [
        `Pair ${cell[0] + 1}–${cell[1] + 1}`,
        settledAt <= step
          ? `Known to be ${truth} since step ${settledAt}`
          : `Not deducible${secret ? `; it is ${truth}` : ''}`,
        `Asked ${counted(trace.stateAt(step).asked[pair], 'time')}`,
      ];
      if (secret && trace.wrongAt(step).includes(cell[0] * size + cell[1]))
        lines.push('The program’s answer is wrong here');
      return { lines, box: grid.boxOf(...cell), step: settledAt <= step ? settledAt : undefined };
    },
  };
}
