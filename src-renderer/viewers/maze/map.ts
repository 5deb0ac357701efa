import { formatNumber } from '../../../src-shared/format.ts';
import { cellKind, cellName } from '../../../src-shared/games/maze/rooms.ts';

import { Grid } from '../grid.ts';
import { cross, dot, pathThrough, ring, stroke } from '../paint.ts';
import { agentColour, mix } from '../palette.ts';
import type { Brush, LegendItem, Pane, Point, Scene } from '../viewer.ts';
import { CellImage, wallColour } from './cells.ts';
import { cornersOf, truePath } from './route.ts';
import type { MazeTrace } from './trace.ts';

/** From this size on, a cell that was asked twice gets a dot. A smaller one changes its colour. */
const roomForMarks = 7;

/** The maze, as far as it is uncovered. */
export function mapPane(trace: MazeTrace): Pane {
  const { size, agents, open } = trace.test;
  const { claim } = trace;
  const cells = new CellImage(trace);
  const [trueCorners, claimedCorners] = [truePath(trace.test), claim?.cells ?? []].map(cornersOf);
  const centreOf = (grid: Grid, cell: number): Point => grid.centre(Math.floor(cell / size), cell % size);
  const pointsOf = (grid: Grid, path: number[]): Point[] => path.map((cell) => centreOf(grid, cell));

  function drawRepeats(brush: Brush, grid: Grid, { step, agent, palette }: Scene): void {
    if (grid.cell < roomForMarks) return;
    const { askedAgainAt } = trace.discoveries(agent);
    // The dot is lighter on a wall.
    const colours = [mix(palette.waste, '#ffffff', 0.35), palette.waste];
    grid.eachVisible((row, column) => {
      if (askedAgainAt[row * size + column] > step) return;
      dot(brush, grid.centre(row, column), Math.min(7, grid.cell * 0.2), colours[open[row * size + column]]);
    });
  }

  function drawPaths(brush: Brush, grid: Grid, scene: Scene): void {
    const { step, secret, palette } = scene;
    const claimed = claim && claim.step <= step ? claim : null;
    const thickness = Math.max(1.5, Math.min(7, grid.cell * 0.3));
    if (secret && (!claimed || claimed.fault)) {
      pathThrough(brush, pointsOf(grid, trueCorners));
      if (grid.cell >= 3) stroke(brush, `${palette.paper}b0`, 3);
      stroke(brush, palette.ink, 1);
    }
    if (claimed) {
      pathThrough(brush, pointsOf(grid, claimedCorners));
      stroke(brush, palette.paper, thickness * 1.5 + 1.5);
      stroke(brush, claimed.fault ? palette.fault : palette.ink, thickness);
    }
    const radius = Math.max(3, Math.min(12, grid.cell * 0.34));
    dot(brush, centreOf(grid, 0), radius, palette.ink);
    ring(brush, centreOf(grid, open.length - 1), radius, palette.ink, palette.paper);
    drawRepeats(brush, grid, scene);
    if (!claimed?.fault) return;
    const spot = centreOf(grid, claimed.wall ?? claimed.cells[claimed.cells.length - 1]);
    ring(brush, spot, radius * 2 + 9, palette.fault, palette.paper);
    cross(brush, spot, radius + 2, palette.fault, palette.paper);
  }

  /** A ring where each agent has asked within the last round. */
  function drawAgents(brush: Brush, grid: Grid, { step, agent, palette }: Scene): void {
    for (let past = Math.max(1, step - agents + 1); past <= step; past++) {
      const recent = trace.turns[past] > trace.turns[step] - agents;
      if (!recent || !trace.isQuestion(past) || (agent !== null && trace.agentAt(past) !== agent)) continue;
      const colour = past === step ? palette.ink : agentColour(palette, trace.agentAt(past), agents);
      ring(brush, centreOf(grid, trace.subjects[past]), grid.cell * 0.55 + 2.5, colour, palette.paper);
    }
  }

  return {
    label: 'The maze',
    zoom: (view) => Grid.zoom(size, view),
    legend({ step, secret, agent, palette }) {
      const ids = agent === null ? Array.from({ length: agents }, (_, id) => id) : [agent];
      const colours = ids.map((id) => agentColour(palette, id, agents));
      const items: LegendItem[] = [
        {
          label: agent === null ? `Open${agents > 1 ? ', by agent' : ''}` : `Open, asked by agent ${agent}`,
          colours,
        },
        { label: 'Wall', colours: [wallColour(palette, size, colours[0])] },
        { label: 'Asked twice', colours: [palette.waste], shape: 'dot' },
      ];
      const claimed = claim && claim.step <= step ? claim : null;
      if (secret && (!claimed || claimed.fault))
        items.push({ label: 'True path', colours: [palette.ink], shape: 'hair' });
      if (claimed)
        items.push({ label: 'Claimed path', colours: [claimed.fault ? palette.fault : palette.ink], shape: 'line' });
      if (claimed?.fault) items.push({ label: 'First bad step', colours: [palette.fault], shape: 'cross' });
      return items;
    },
    draw(brush, view, scene) {
      const grid = new Grid(size, view);
      cells.at({ ...scene, tintRepeats: grid.cell < roomForMarks }).draw(brush, grid.box, view.density);
      if (grid.cell >= 24) grid.drawGaps(brush, `${scene.palette.paper}99`);
      drawPaths(brush, grid, scene);
      drawAgents(brush, grid, scene);
      grid.drawRulers(brush, scene.palette);
    },
    probe(point, view, { step, secret, agent }) {
      const grid = new Grid(size, view);
      const place = grid.cellAt(point);
      if (!place) return null;
      const cell = place[0] * size + place[1];
      const { askedAt, askedAgainAt } = trace.discoveries(agent);
      const asked = askedAt[cell] <= step;
      const state = !asked && !secret ? 'a door, unknown' : open[cell] ? 'an open door' : 'a walled door';
      const what = { room: 'a room', pillar: 'always a wall', door: state }[cellKind(size, cell)];
      const by = (at: number): string => `by agent ${trace.agentAt(at)} in round ${formatNumber(trace.roundAt(at))}`;
      const lines = [
        `Cell ${cellName(size, cell)}: ${what}`,
        asked ? `Asked ${by(askedAt[cell])}` : 'Not asked so far',
      ];
      if (askedAgainAt[cell] <= step) lines.push(`Asked again ${by(askedAgainAt[cell])}`);
      return { lines, box: grid.boxOf(...place), step: asked ? askedAt[cell] : undefined };
    },
  };
}
