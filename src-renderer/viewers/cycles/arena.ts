import { centreOf, cross, dot, fillBox, inset, line, pathThrough, ring, stroke, strokeBox, write } from '../paint.ts';
import { agentColour, inkOn, mix, type Palette } from '../palette.ts';
import type { Box, Brush, Pane, Point, Scene, View } from '../viewer.ts';
import { disputed } from './ground.ts';
import type { CyclesTrace, Ride } from './trace.ts';
import { resultOf } from './words.ts';

// prettier-ignore
const directions: Point[] = [{ x: 0, y: -1 }, { x: 0, y: 1 }, { x: -1, y: 0 }, { x: 1, y: 0 }];
const margin = 10;
/** For how many rounds sparks fly, and the turn is announced. */
const [sparkRounds, bannerRounds] = [4, 8];

const toward = (from: Point, way: Point, length: number): Point => ({
  x: from.x + way.x * length,
  y: from.y + way.y * length,
});

/** Where the cells lie in a view. */
class Layout {
  readonly side: number;
  readonly box: Box;
  private readonly columns: number;

  constructor({ width, height }: CyclesTrace['test'], view: View) {
    const { camera, density } = view;
    const room = Math.min((view.width - 2 * margin) / width, (view.height - 2 * margin) / height, 90) * density;
    const fitted = (room > 8 ? Math.floor(room) : Math.max(0.01, room)) / density;
    const place = (length: number, cells: number, pan: number): number =>
      Math.round((((length - fitted * cells) / 2) * camera.k + pan) * density) / density;
    this.columns = width;
    this.side = fitted * camera.k;
    this.box = {
      x: place(view.width, width, camera.x),
      y: place(view.height, height, camera.y),
      width: this.side * width,
      height: this.side * height,
    };
  }

  boxOf(cell: number): Box {
    const { box, side, columns } = this;
    return {
      x: box.x + (cell % columns) * side,
      y: box.y + Math.floor(cell / columns) * side,
      width: side,
      height: side,
    };
  }

  cellAt({ x, y }: Point): number | null {
    const { box, side } = this;
    if (x < box.x || y < box.y || x >= box.x + box.width || y >= box.y + box.height) return null;
    return Math.floor((y - box.y) / side) * this.columns + Math.floor((x - box.x) / side);
  }
}

const tintOf = (palette: Palette, colour: string): string => mix(palette.fog, colour, 0.27);

function drawGround(brush: Brush, layout: Layout, trace: CyclesTrace, round: number, palette: Palette): void {
  const { side, box } = layout;
  const { owners } = trace.groundAfter(round);
  const tints = trace.rides.map((_, seat) => tintOf(palette, agentColour(palette, seat, trace.rides.length)));
  const gap = side > 7 ? side / 28 : 0;
  strokeBox(brush, inset(box, -3), palette.muted, 2, 5);
  owners.forEach((owner, cell) => {
    const place = layout.boxOf(cell);
    if (trace.test.walls[cell])
      return fillBox(brush, inset(place, gap), mix(palette.muted, palette.wall, 0.35), side / 7);
    fillBox(brush, inset(place, gap), tints[owner] ?? palette.fog);
    if (owner === disputed) dot(brush, centreOf(place), side / 12, palette.muted);
  });
}

function drawSparks(brush: Brush, at: Point, side: number, age: number, colour: string, palette: Palette): void {
  const share = age / sparkRounds;
  for (let ray = 0; share < 1 && ray < 14; ray++) {
    const way = { x: Math.cos((ray * Math.PI) / 7 + 0.2), y: Math.sin((ray * Math.PI) / 7 + 0.2) };
    const reach = side * (ray % 2 ? 1.1 : 1.7) * (1 + 1.6 * share);
    const ends = [toward(at, way, reach * (0.4 + 0.6 * share)), toward(at, way, reach)];
    line(brush, ends, ray % 2 ? colour : palette.fault, Math.max(1.5, side / 8));
  }
  cross(brush, at, Math.max(3, side * 0.28), palette.fault, palette.paper);
}

/** Its way up to this time, which ends between two cells while it moves. A crash stops it at the cell's edge. */
function wayOf(ride: Ride, layout: Layout, time: number): Point[] {
  const round = Math.min(Math.floor(time), ride.cells.length - 1);
  const points = ride.cells.slice(0, round + 2).map((cell) => centreOf(layout.boxOf(cell)));
  const [here, share] = [points[round], Math.min(1, time - round)];
  const next = points.splice(round + 1)[0];
  if (next) return [...points, toward(here, { x: next.x - here.x, y: next.y - here.y }, share)];
  if (!ride.crash || ride.crash === 'fault') return [...points, here];
  return [
    ...points,
    toward(here, directions[ride.lastMove], layout.side * share * (ride.crash === 'rider' ? 0.8 : 0.5)),
  ];
}

function drawRiders(brush: Brush, layout: Layout, trace: CyclesTrace, time: number, { palette, agent }: Scene): void {
  const { side } = layout;
  const riders = trace.rides.map((ride, seat) => {
    const colour = agentColour(palette, seat, trace.rides.length);
    return { ride, seat, colour, way: wayOf(ride, layout, time), out: time >= ride.outIn };
  });
  for (const { seat, colour, way, out } of riders) {
    const pale = agent === null ? out && !trace.winners.includes(seat) : agent !== seat;
    pathThrough(brush, way);
    if (!pale) stroke(brush, `${colour}40`, side * 0.92);
    stroke(brush, pale ? mix(colour, palette.fog, 0.45) : colour, side * 0.56);
    if (!pale) line(brush, way.slice(-7), mix(colour, '#ffffff', 0.7), side * 0.16);
    dot(brush, way[0], side * 0.14, palette.paper);
  }
  for (const { ride, seat, colour, way, out } of riders) {
    const head = way[way.length - 1];
    if (out) {
      drawSparks(brush, head, side, time - ride.outIn, colour, palette);
      continue;
    }
    dot(brush, head, side * 0.95, `${colour}38`);
    dot(brush, head, side * 0.56, palette.ink);
    dot(brush, head, side * 0.47, colour);
    if (side >= 11) write(brush, String(seat), head, { colour: inkOn(colour), size: side * 0.62, bold: true });
  }
}

/** It goes to the half of the picture that is away from what it tells of. */
function drawBanner(brush: Brush, view: View, text: string, colour: string, awayFrom: Point): void {
  const size = Math.max(12, Math.min(44, view.width / 22, view.height / 15));
  const [width, height] = [size * (0.58 * text.length + 1.6), size * 1.9];
  const middle = { x: view.width / 2, y: view.height * (awayFrom.y > view.height / 2 ? 0.14 : 0.86) };
  const box = { x: middle.x - width / 2, y: middle.y - height / 2, width, height };
  fillBox(brush, inset(box, -3), '#00000055', height / 2 + 3);
  fillBox(brush, box, colour, height / 2);
  write(brush, text, middle, { colour: inkOn(colour), size, bold: true });
}

export function arenaPane(trace: CyclesTrace): Pane {
  const { test, rides, turnedIn, winners } = trace;
  const colourOf = (palette: Palette, seat: number): string => agentColour(palette, seat, rides.length);
  return {
    label: 'The field',
    zoom: () => [1, 6],
    legend: ({ palette }) => [
      {
        label: 'Ground: what a rider reaches first',
        colours: rides.map((_, seat) => tintOf(palette, colourOf(palette, seat))),
      },
      { label: 'Disputed', colours: [palette.muted], shape: 'dot' },
      { label: '◯ Where it turned', colours: [] },
      { label: 'Out', colours: [palette.fault], shape: 'cross' },
    ],
    draw(brush, view, scene) {
      const { palette } = scene;
      const layout = new Layout(test, view);
      const time = trace.timeAt(scene);
      const placeOf = ({ cells }: Ride, round: number): Point =>
        centreOf(layout.boxOf(cells[Math.min(round, cells.length - 1)]));
      const ended = trace.over && time >= trace.rounds;
      drawGround(brush, layout, trace, trace.foughtIn(Math.floor(time)), palette);
      drawRiders(brush, layout, trace, time, scene);

      const turned = turnedIn !== null && time >= turnedIn ? placeOf(rides[winners[0]], turnedIn) : null;
      if (turned) ring(brush, turned, layout.side * 0.8, palette.ink, palette.paper);
      if (ended) {
        const last = rides.find(({ outIn }) => outIn === trace.rounds) ?? rides[0];
        const colour = winners.length === 1 ? colourOf(palette, winners[0]) : palette.ink;
        drawBanner(brush, view, resultOf(trace, 22), colour, placeOf(last, trace.rounds));
      } else if (turned && time < Number(turnedIn) + bannerRounds) {
        drawBanner(brush, view, 'The game turns', palette.ink, turned);
      }
    },
    probe(point, view, { step }) {
      const layout = new Layout(test, view);
      const cell = layout.cellAt(point);
      if (cell === null) return null;
      const [round, entered] = [trace.roundsBy(step), trace.riddenIn[cell]];
      const title = `Row ${Math.floor(cell / test.width) + 1}, column ${(cell % test.width) + 1}`;
      const box = layout.boxOf(cell);
      if (test.walls[cell]) return { lines: [title, 'A wall'], box };
      const rider = entered <= round && rides.find(({ cells }) => cells[entered] === cell);
      if (rider) {
        const when = entered === 0 ? 'started here' : `came here in round ${entered}`;
        return { lines: [title, `${rider.name} ${when}`], box, step: trace.stepOf[entered] };
      }
      const owner = trace.groundAfter(trace.foughtIn(round)).owners[cell];
      const whose = owner === disputed ? 'Two can reach it at once' : 'No one can reach it';
      return { lines: [title, owner >= 0 ? `Ground of ${rides[owner].name}` : whose], box };
    },
  };
}
