import { formatNumber } from '../../../src-shared/format.ts';
import { centreOf, dot, fillBox, roundInterval, write } from '../paint.ts';
import { agentColour, type Palette } from '../palette.ts';
import type { Box, Brush, Point, View } from '../viewer.ts';

const margin = { left: 42, top: 24, other: 8 };

/** Where rounds and lanes lie in a view. Time runs along its longer side, and scrolls to keep the present in sight. */
export class LaneChart {
  readonly upright: boolean;
  /** The length of a round. */
  readonly pitch: number;
  /** The rounds in sight. */
  readonly first: number;
  readonly last: number;
  readonly zoom: [number, number];
  private readonly plot: Box;
  private readonly agents: number;
  private readonly breadth: number;
  /** Where round 1 begins, along the time axis. */
  private readonly origin: number;

  constructor(view: View, agents: number, rounds: number, present: number) {
    const { camera } = view;
    this.plot = {
      x: margin.left,
      y: margin.top,
      width: Math.max(1, view.width - margin.left - margin.other),
      height: Math.max(1, view.height - margin.top - margin.other),
    };
    const { plot } = this;
    this.upright = view.height > view.width;
    const [start, length] = this.upright ? [plot.y, plot.height] : [plot.x, plot.width];
    // Among few agents a message is one of few, and gets the room to be followed.
    const fitted = Math.max(agents <= 16 ? 10 : 6, Math.min(24, length / (rounds + 1)));
    const scrolled = Math.max(0, (present + 2) * fitted - length);
    this.agents = agents;
    this.breadth = Math.min(44, (this.upright ? plot.width : plot.height) / agents);
    this.pitch = fitted * camera.k;
    this.origin = (start - scrolled) * camera.k + (this.upright ? camera.y : camera.x);
    this.first = Math.max(1, this.roundAt(start));
    this.last = Math.min(rounds, this.roundAt(start + length));
    this.zoom = [Math.min(0.5, length / (2 * rounds * fitted)), 6];
  }

  boxOf(round: number, agent: number, rounds = 1, agents = 1): Box {
    const [along, length] = [this.origin + (round - 1) * this.pitch, rounds * this.pitch];
    const [across, breadth] = [agent * this.breadth, agents * this.breadth];
    return this.upright
      ? { x: this.plot.x + across, y: along, width: breadth, height: length }
      : { x: along, y: this.plot.y + across, width: length, height: breadth };
  }

  centre(round: number, agent: number): Point {
    return centreOf(this.boxOf(round, agent));
  }

  placeAt({ x, y }: Point): { round: number; agent: number } | null {
    const round = this.roundAt(this.upright ? y : x);
    const agent = Math.floor((this.upright ? x - this.plot.x : y - this.plot.y) / this.breadth);
    return round >= this.first && round <= this.last && agent >= 0 && agent < this.agents ? { round, agent } : null;
  }

  /** Parts the lanes where there is room, and pales all but the chosen one. */
  drawLanes(brush: Brush, palette: Palette, chosen: number | null): void {
    const gap = this.breadth < 4 ? 0 : Math.max(1, Math.round(this.breadth * 0.12));
    for (let agent = 0; agent < this.agents; agent++) {
      const lane = this.boxOf(this.first, agent, this.last - this.first + 1);
      if (chosen !== null && agent !== chosen) fillBox(brush, lane, `${palette.paper}b0`);
      const edge = this.upright ? { x: Math.round(lane.x), width: gap } : { y: Math.round(lane.y), height: gap };
      if (agent > 0 && gap > 0) fillBox(brush, { ...lane, ...edge }, palette.paper);
    }
  }

  drawRulers(brush: Brush, palette: Palette, chosen: number | null): void {
    const { plot, upright } = this;
    brush.clearRect(0, 0, plot.x, plot.y + plot.height + margin.other);
    brush.clearRect(0, 0, plot.x + plot.width + margin.other, plot.y);
    const label = (text: string, place: Point, onTop: boolean, bold = false): void => {
      const style = { colour: bold ? palette.ink : palette.muted, size: 10, bold };
      if (onTop) write(brush, text, { x: place.x, y: plot.y - 15 }, style);
      else write(brush, text, { x: plot.x - 10, y: place.y }, { ...style, align: 'right' });
    };
    const interval = roundInterval((upright ? 40 : 70) / this.pitch);
    for (let round = Math.ceil(this.first / interval) * interval; round <= this.last; round += interval) {
      label(
        round < 10_000 ? formatNumber(round) : `${formatNumber(round / 1000, 2)}k`,
        this.centre(round, 0),
        !upright,
      );
    }
    const every = roundInterval((upright ? 18 : 12) / this.breadth);
    for (let agent = 0; agent < this.agents; agent++) {
      const place = this.centre(1, agent);
      if (chosen === null ? agent % every === 0 : agent === chosen || every === 1)
        label(String(agent), place, upright, agent === chosen);
      const spot = upright ? { x: place.x, y: plot.y - 5 } : { x: plot.x - 5, y: place.y };
      dot(brush, spot, Math.min(3, this.breadth / 2), agentColour(palette, agent, this.agents));
    }
  }

  private roundAt(along: number): number {
    return Math.floor((along - this.origin) / this.pitch) + 1;
  }
}
